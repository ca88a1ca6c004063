// The constant tables that a world runs on. They are made afresh from a Package at each load, so they are free to
// change from release to release.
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
#include "model/kind.h"
#include "model/package.h"

namespace bestiary::model {

enum class View : std::uint8_t { top, side, isometric, first_person };
enum class Fit : std::uint8_t { bars, cover, expand };

// The kinds that are sorted into one Grid.
struct SpatialHashDef {
    CrowdId crowd = no_crowd;
    Fixed narrowest;
    Fixed widest;
    std::vector<KindId> kinds;
};

struct Variable {
    std::string name;
    Type type = Type::number;
    std::vector<Value> choices;  // Of a name, if they were listed.
};

// What a name stands for where a rule needs more than its identity.
struct Name {
    std::string text;
    KindId kind = KindId::none;
    std::optional<std::uint16_t> tile;
};

struct PlacedInitialValue {
    Value value = 0;
    std::uint32_t placement = 0;
    VariableId variable{};
    bool is_placement = false;  // The value is one's index, and stands for its creature.
};

// Art, or else a plain colour; or with neither, nothing.
struct SurfaceLook {
    const Sprite* sprite = nullptr;
    std::optional<Color> color;
};

// How a level looks in the first person.
struct Surroundings {
    SurfaceLook floor;
    SurfaceLook ceiling;
    SurfaceLook sky;
    Color fog;
    Fixed fog_distance;
    Fixed side_light;
};

struct LevelRules {
    KindId director{};
    Color background;
    Surroundings surroundings;
    std::optional<SoundId> music;  // With none, what plays goes on.
    bool has_walls = false;
    bool has_floors = false;                         // With none, its bottom edge is one.
    std::vector<PlacedInitialValue> initial_values;  // By rising placement.
    // By Creatures::origin: what to add to a creature's serial to get its rank in the level's reading order.
    std::vector<std::uint32_t> seniority_shifts;
    Box tile_art_reach;  // What any cell's motif can fill, from the cell's corner.
};

struct ButtonBinding {
    Button button{};
    Action action{};
    std::optional<int> player;  // With none: the first player, or on a gamepad its own.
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

struct Controls {
    std::vector<std::string> actions;
    std::vector<std::string> axes;
    std::vector<ButtonBinding> buttons;
    std::vector<StickBinding> sticks;
    TouchMove touch_move = TouchMove::stick;
    std::vector<TouchButton> touch_buttons;
};

struct CameraRules {
    GroupId follows = players_group;
    Time lag;
    Fixed look_ahead;
    Vec2 slack;
    Vec2 offset;
    Number fov = 90;
    Fixed height;
    Fixed bob;
};

using detail::Game;

}  // namespace bestiary::model

namespace bestiary::detail {

using namespace model;

struct Game {
    Package package;
    Extensions extensions;
    std::vector<Skin> skins;

    std::string name;
    std::string kept_id;  // The key `id`.
    View view = View::top;
    bool is_grid = false;
    Size size;
    Fit fit = Fit::bars;
    bool smooth = false;
    int tile_size = 0;  // The side of a tile, in pixels.
    Divider per_tile;
    CameraRules camera;
    int players = 1;
    Controls controls;

    std::vector<Kind> kinds;  // By KindId: the game's director, the creatures, then each level's director.
    std::vector<KindId> solid_kinds;
    std::vector<KindId> platformer_kinds;        // Those that others can stand on come first.
    std::vector<SpatialHashDef> spatial_hashes;  // Those of one crowd are side by side.
    std::vector<LevelRules> levels;
    std::vector<Expr> expressions;
    std::vector<Term> terms;
    std::vector<Variable> variables;
    std::vector<VariableId> kept;
    std::vector<Name> names;
    std::vector<Value> tile_names;            // By tile.
    unsigned wall_bits = 0;                   // A bit for each Collision that stops free bodies and sight.
    std::vector<Collision> collisions;        // By tile.
    Value outside_name = no_name;             // Of what lies outside a level.
    std::vector<std::vector<KindId>> groups;  // Each sorted.
    std::vector<std::string> messages;        // The art's events come first, sorted.
    std::size_t frame_events = 0;
    std::vector<Fixed> sound_volumes;
    Interface interface;
    std::vector<Particles> particles;
    TeamId players_team = no_team;

    bool is_creature(KindId id) const {
        return id != KindId::none && static_cast<std::size_t>(id) <= package.creatures.size();
    }
    // Whether all that is simulated lies on the ground, so that the height of a box in the art means nothing.
    bool is_flat() const { return is_grid || view == View::isometric || view == View::first_person; }

    // The isometric view shows the ground turned by an eighth.
    Angle as_shown(Angle heading) const {
        return {static_cast<std::uint16_t>(heading.raw + (view == View::isometric ? 8192 : 0))};
    }
    Angle on_ground(Angle shown) const { return {static_cast<std::uint16_t>(shown.raw - as_shown({}).raw)}; }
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

// The engine's own layers reach a public Content's tables through this.
inline const Game& game_of(const Content& content) { return detail::ContentAccess::game(content); }

// The conditions, actions and data that a program has added in C++.
inline const detail::ExtensionTables& tables_of(const Extensions& extensions) {
    return detail::ExtensionsAccess::tables(extensions);
}

inline constexpr KindId director_kind = KindId::none;

}  // namespace bestiary::model
