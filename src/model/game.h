// The constant tables that a world runs on. They are compiled from a Package at each load and never stored, so their
// layout can change from one release to the next.
#pragma once

#include <algorithm>
#include <optional>
#include <string>
#include <vector>

#include <bestiary/content.h>
#include <bestiary/extensions.h>

#include "core/buttons.h"
#include "core/divider.h"
#include "core/text.h"
#include "model/dialogue/dialogue.h"
#include "model/kind.h"
#include "model/package.h"
#include "model/selector_plan.h"
#include "model/table.h"

namespace bestiary::model {

enum class View : std::uint8_t { top, side, isometric, first_person };
// How the picture is fitted to a window of another aspect ratio: with bars, cropped, or by showing more.
enum class Fit : std::uint8_t { bars, cover, expand };

// In Game::collisions, this marks a tile whose collision is the pieces in Game::tile_shapes.
inline constexpr Collision shaped{static_cast<int>(Collision::hazard) + 1};

// A set of kinds whose creatures are stored in one spatial hash. The widths are those of `crowd_width`.
struct SpatialHashDef {
    CrowdId crowd = no_crowd;
    Fixed narrowest;
    Fixed widest;
    std::vector<KindId> kinds;
};

struct Variable {
    std::string name;
    Type type = Type::number;
    std::vector<Value> choices;  // The names that the variable can hold, if they are listed or are a table's rows.
    std::optional<std::size_t> table;  // For a variable that holds a row, an index into Game::tables.
    // Some rule sets, multiplies or divides it in another creature, so the order of the deferred writes to it matters.
    bool has_ordered_writes = false;
};

// Those kinds of a group that are of one team and share a spatial hash, so that one search finds them all.
struct GroupPart {
    std::vector<KindId> kinds;  // They are sorted.
    Fixed extent;               // The greatest Physics::extent among them.
    Fixed attack_extent;        // The greatest Combat::attack_extent, or the side of the largest level if one has none.
};

// The text of a name value, and the kind, tile or group of that name if there is one.
struct Name {
    std::string text;
    KindId kind = KindId::none;
    std::optional<std::uint16_t> tile;
    std::optional<GroupId> group;
};

// An initial value that a map gives to a variable of a placed creature.
struct PlacedInitialValue {
    Value value = 0;
    std::uint32_t placement = 0;
    VariableId variable{};
    bool is_placement = false;  // If true, `value` is the index of another placement, and refers to its creature.
};

// How a floor, a ceiling or the sky is drawn: with art, or else in a plain colour, or else not at all.
struct SurfaceLook {
    const Sprite* sprite = nullptr;
    std::optional<Color> color;
};

// How a level looks in the first-person view.
struct Surroundings {
    SurfaceLook floor;
    SurfaceLook ceiling;
    SurfaceLook sky;
    Color fog;
    Fixed fog_distance;
    Fixed side_light;  // The brightness of walls that face north or south, from 0 to 1.
};

// The compiled settings of a level. Its tiles and placements are in Package::levels, at the same index.
struct LevelRules {
    KindId director{};  // The kind, with no body, that runs the level's own rules.
    Value name = no_name;
    Value title = no_name;
    std::optional<Point> at;  // Where the level's top left corner is in the world, in pixels, if it is a room of one.
    int depth = 0;            // Rooms are neighbours only if they have the same depth.
    bool remembers = false;   // The level's changed tiles, explored cells and variables last while the player is away.
    Color background;
    Surroundings surroundings;
    std::optional<SoundId> music;  // If there is no value, the current music keeps playing.
    bool has_walls = false;
    bool has_shapes = false;  // Whether the map has a tile whose collision is `shaped`.
    // Whether any tile has a collision other than `empty`. If none has, the level's bottom edge acts as a floor.
    bool has_floors = false;
    std::vector<PlacedInitialValue> initial_values;  // Sorted by placement.
    // What to add to a placed creature's serial number to get its rank in the level's reading order (top to bottom,
    // then left to right). It is indexed by Creatures::origin, which is the placement's index plus 1, or 0 for a
    // creature that spawned later.
    std::vector<std::uint32_t> seniority_shifts;
    Box tile_art_reach;           // The area that the art of any one cell can cover, relative to the cell's corner.
    ExprId room_count = no_expr;  // The key `generate.count`, if it is an expression.
};

struct ButtonBinding {
    Button button{};
    Action action{};
    // The player, counted from 0. If there is no value, a key belongs to the first player, and a gamepad's button to
    // the player who has that gamepad.
    std::optional<int> player;
};

struct StickBinding {
    Stick stick{};
    Axis axis{};
};

enum class TouchMove : std::uint8_t { none, stick, arrows };

struct TouchButton {
    Action action{};
    std::string text;
};

// The input bindings. `actions` and `axes` hold the names, indexed by Action and by Axis.
struct Controls {
    std::vector<std::string> actions;
    std::vector<std::string> axes;
    std::vector<ButtonBinding> buttons;
    std::vector<StickBinding> sticks;
    bool drop_in = false;  // The key `drop_in`.
    TouchMove touch_move = TouchMove::stick;
    std::vector<TouchButton> touch_buttons;
    bool aims = false;                 // Some rule uses the word `aim`, and the view is not the first person.
    bool has_touch_aim = false;        // A touch screen has a second stick, for aiming.
    std::optional<Action> touch_fire;  // The action that is held while that stick is pushed.
    // Each of these masks has one bit for each action.
    std::uint32_t used = 0;              // Some rule that can run responds to the action.
    std::uint32_t used_in_play = 0;      // The first player's rules use it, other than in a screen with a menu.
    std::uint32_t optional_actions = 0;  // The key `optional_actions`.
};

// How the picture goes dark or is replaced. Saves hold these numbers.
enum class TransitionStyle : std::uint32_t { none, fade, wipe, iris, slide };
inline constexpr std::array<std::string_view, 5> transition_names{"", "fade", "wipe", "iris", "slide"};

// Returns `none` for a name that is no style.
constexpr TransitionStyle transition_named(std::string_view name) {
    std::size_t index = transition_names.size() - 1;
    while (index > 0 && transition_names[index] != name) --index;
    return static_cast<TransitionStyle>(index);
}

// The table `camera` of game.toml. Lengths are in pixels.
struct CameraRules {
    Time lag;
    Fixed look_ahead;
    Vec2 slack;  // How far the followed creature can move in each direction before the camera follows.
    Vec2 offset;
    Number zoom = 1;
    Time ease;
    bool frames_group = false;
    Number min_zoom;  // 0 if the camera does not zoom out for a group.
    Fixed margin;
    bool has_leash = false;
    Number fov = 90;  // The first-person field of view, in degrees.
    Fixed height;     // The height of the first-person eye.
    Fixed bob;        // How far the first-person eye rises and falls during a walk.
};

using detail::Game;

}  // namespace bestiary::model

namespace bestiary::detail {

using namespace model;

// A compiled game. It is in the namespace `detail` because the public class Content refers to it.
struct Game {
    Package package;
    Extensions extensions;
    std::vector<Skin> skins;

    std::string name;
    std::string author;
    const Sprite* icon = nullptr;    // The art of the key `icon`, if there is any.
    const Sprite* cursor = nullptr;  // The art of the key `cursor`, if there is any.
    std::string kept_id;             // The name under which kept values are stored, from the key `id`.
    bool has_load = false;           // Some rule has the action `load`.
    bool autosaves = false;          // The game saves by itself as a level begins, and as it is closed.
    View view = View::top;
    bool is_grid = false;  // Creatures that walk have grid bodies by default.
    // Some creature can leave the ground, or some hit has the key `z`. Never true in the side view.
    bool has_height = false;
    bool has_pits = false;   // The game has height, and hazard tiles.
    bool has_rooms = false;  // Some level has a place in a world, or some rule uses `travel`.
    Size size;               // The size of the screen, in logical pixels.
    Fit fit = Fit::bars;
    bool smooth = false;
    int tile_size = 0;  // The width and height of a tile, in pixels.
    Divider per_tile;   // Divides quickly by `tile_size`.
    CameraRules camera;
    GroupId followed_group = players_group;  // The key `camera.follow`.
    bool eases_to_subject = false;           // The game gives `camera.ease` a value, in its file or in a rule.
    std::vector<KindId> zone_kinds;          // The kinds that have Kind::zone.
    int players = 1;
    Controls controls;

    // Indexed by KindId. The first is the director of game.toml, then come the creatures, and then the director of each
    // level. A director is a kind that has rules but no body.
    std::vector<Kind> kinds;
    std::vector<KindId> spring_kinds;  // Those that any SpringDef names.
    std::vector<KindId> solid_kinds;
    std::vector<KindId> scaling_kinds;  // The kinds whose `scale` can change.
    std::vector<KindId> phasing_kinds;  // The kinds that move, and whose `body.through` can change.
    std::vector<KindId> wall_kinds;     // The kinds that get the message `wall`.
    std::vector<KindId> timer_kinds;
    std::vector<KindId> squashing_kinds;         // The kinds whose `squash` can change.
    std::vector<KindId> leader_kinds;            // The kinds that have Kind::leads.
    std::vector<KindId> platformer_kinds;        // The solid kinds come first, since others can stand on them.
    std::vector<SpatialHashDef> spatial_hashes;  // The hashes of one crowd are consecutive.
    std::vector<LevelRules> levels;
    std::vector<LevelRules> rooms;  // For each of Package::rooms, only the members that follow from its map.
    std::vector<Expr> expressions;
    std::vector<SelectorPlan> selector_plans;
    std::vector<IndexDef> indexes;
    std::vector<Term> terms;
    std::vector<Table> tables;
    std::vector<Lookup> lookups;
    std::vector<Variable> variables;
    std::vector<VariableId> kept;  // The game's variables that are stored between runs.
    std::vector<Name> names;
    std::vector<Value> tile_names;      // The name of each tile of Package::tiles.
    unsigned wall_bits = 0;             // Has a bit set for each Collision that makes a whole tile a wall.
    std::vector<Collision> collisions;  // The collision of each tile of Package::tiles, or `shaped`.
    std::vector<std::vector<Trapezoid>> tile_shapes;  // The pieces of each tile. Only a `shaped` tile has any.
    bool has_shapes = false;                          // Whether any tile is `shaped`.
    std::uint64_t shapes_hash = 0;                    // A hash of every Tile::shape, or 0 if no tile has one.
    int tile_light_reach = 0;                 // How many pixels from its tile's centre any tile's light reaches.
    Value outside_name = no_name;             // The name that `tile_at` gives outside a level.
    std::vector<std::vector<KindId>> groups;  // The sorted kinds of each GroupId.
    std::vector<std::vector<GroupPart>> group_parts;  // For each GroupId.
    std::vector<GroupPart> all_parts;                 // Those of every kind of creature.
    std::vector<std::string> messages;                // The named messages. The events in the art come first, sorted.
    std::size_t frame_events = 0;                     // How many of `messages` are events in the art.
    std::vector<SoundSettings> sound_settings;
    Interface interface;
    Dialogue dialogue;
    std::vector<Particles> particles;
    std::array<Value, 3> blend_names{};  // The name of each Blend.
    TeamId players_team = no_team;

    bool is_creature(KindId id) const {
        return id != KindId::none && static_cast<std::size_t>(id) <= package.creatures.size();
    }
    // Tells whether everything is simulated flat on the ground, so that a hitbox's height above the ground is ignored.
    bool is_flat() const { return is_grid || view == View::isometric || view == View::first_person; }

    // Converts a direction on the ground to one on the screen. The isometric view rotates the ground by 45 degrees.
    Angle as_shown(Angle heading) const {
        return {static_cast<std::uint16_t>(heading.raw + (view == View::isometric ? 8192 : 0))};
    }
    Angle on_ground(Angle shown) const { return {static_cast<std::uint16_t>(shown.raw - as_shown({}).raw)}; }
    // Returns the language that a value of the variable `language` stands for.
    LanguageId language_named(Value code) const;
    // Convert between the value of a kept variable and the number that is stored for it. A stored language that the
    // game no longer has gives the source language.
    Number to_kept(VariableId variable, Value value) const;
    Value from_kept(VariableId variable, Number stored) const;

    const Name& named(Value id) const { return names[static_cast<std::size_t>(id)]; }
    const Kind& kind(KindId id) const { return kinds[static_cast<std::size_t>(id)]; }
};

}  // namespace bestiary::detail

namespace bestiary::detail {

using namespace model;

struct ContentAccess {
    static Content make(std::shared_ptr<const Game> game) { return Content(std::move(game)); }
    static const Game& game(const Content& content) { return *content.game_; }
};

struct ExtensionsAccess {
    static const ExtensionTables& tables(const Extensions& extensions) { return extensions.tables_; }
};

}  // namespace bestiary::detail

namespace bestiary::model {

// Returns the tables behind a public Content, for use inside the engine.
inline const Game& game_of(const Content& content) { return detail::ContentAccess::game(content); }

// The conditions, actions and data that a program has added in C++.
inline const detail::ExtensionTables& tables_of(const Extensions& extensions) {
    return detail::ExtensionsAccess::tables(extensions);
}

// The kind that runs the rules of game.toml.
inline constexpr KindId director_kind = KindId::none;

}  // namespace bestiary::model
