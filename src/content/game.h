// The constant tables that a world runs on. They are made afresh from a Package at each load, so they are free to
// change from release to release.
#pragma once

#include <algorithm>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include <bestiary/content.h>
#include <bestiary/extensions.h>

#include "content/agility.h"
#include "content/interface.h"
#include "content/keys.h"
#include "content/package.h"
#include "content/rules/program.h"
#include "core/buttons.h"
#include "core/divider.h"

namespace bestiary {

enum class View : std::uint8_t { top, side, isometric, first_person };
enum class Fit : std::uint8_t { bars, cover, expand };

using ClipId = std::uint16_t;  // Within a kind.
// Half a second of empty frames, which times a state that has no clip of its own.
inline constexpr ClipId blank_clip = 0;

using TeamId = std::uint16_t;
inline constexpr TeamId no_team = 0;

using CrowdId = std::uint16_t;
inline constexpr CrowdId no_crowd = 0;

// In tiles. A bigger body finds its way as if it were this big.
inline constexpr int widest_span = 32;

using GroupId = std::uint32_t;
// Who is in the first two, `foes` and this, depends on who asks, so they list every kind that has a team.
inline constexpr GroupId prey_group = 1;  // The players; or, for their side, its foes.
inline constexpr GroupId players_group = 2;

// Given for facing right, from the position.
struct Shape {
    enum class Form : std::uint8_t { box, circle, ray, cross, body, drawn };

    Form form = Form::drawn;
    Box box;
    Vec2 offset;
    ExprId length = no_expr;  // Or a circle's radius.
    ExprId width = no_expr;
    ExprId arc = no_expr;
    bool walls = false;          // Whether walls and solid creatures stop it.
    bool walls_are_set = false;  // The author wrote the key `walls`, so a hit's default does not apply.
};

struct Hit {
    enum class Frames : std::uint8_t { range, drawn, middle, all };
    enum class Teams : std::uint8_t { foes, others, all, listed };

    Frames frames = Frames::all;
    FrameRange range;
    Shape shape;
    ExprId damage = no_expr;
    ExprId knockback = no_expr;  // Pixels a second.
    Time stop;
    bool only_target = false;
    Teams teams = Teams::foes;
    std::vector<GroupId> listed;
    ExprId most = no_expr;
    ClipId beam = blank_clip;  // These two are drawn along its lines: the second on the last tile.
    ClipId tip = blank_clip;
};

// What does not stop a body.
enum class Through : std::uint8_t { nothing, solids, everything };

enum class Solidity : std::uint8_t { no, one_way, yes, once_clear };
constexpr bool is_barrier(Solidity solidity) { return solidity >= Solidity::yes; }

struct State {
    std::string name;
    Value name_id = no_name;
    ClipId clip = blank_clip;
    ClipId stand_in = blank_clip;  // Shown while the blank clip plays.
    bool shows_footing = false;    // Its clip gives way to one of FootingClips.
    std::optional<Hit> hit;
    bool keeps_corpse = false;  // A creature that enters it dead stays in the world: no rule leads from it to `gone`.
    bool can_be_hurt = true;
    bool visible = true;
    Solidity solid = Solidity::no;
    Fixed pace = 1;
    ExprId at_once = no_expr;
    ExprId panel_open = no_expr;
    std::optional<Color> tint;
    std::optional<Color> cone;
    std::optional<Element> speech;
    Script script;
};

// What a platformer or a grid body shows for each way of moving. Blank if the art has none.
struct FootingClips {
    ClipId idle = blank_clip;
    ClipId walk = blank_clip;
    ClipId rise = blank_clip;
    ClipId fall = blank_clip;
    ClipId climb = blank_clip;
    ClipId cling = blank_clip;
    ClipId dash = blank_clip;
};

// Of a grid body.
struct Stepping {
    Fixed corner;
    int buffer_ticks = 0;
    ClipId walk_sheet = blank_clip;  // A walk whose first frame is for standing.
};

// A walk that is drawn in place of a kind's own art, and that the simulation knows nothing of.
struct Skin {
    std::string kind;
    Clip walk;
    Fixed scale = 1;
};

struct VariableSlot {
    Value initial = 0;
    std::int32_t offset = -1;  // In a creature's block of variables; -1 if nothing can change it.
    bool declared = false;
};

// Which of its rules the creatures of a kind can run at the same moment, since none reads what another changes.
struct Apart {
    bool sensing = false;   // `target`
    bool choosing = false;  // `any` and `go`
    bool acting = false;    // `do`
};

struct Kind {
    std::string name;
    Value name_id = no_name;
    TeamId team = no_team;
    std::optional<int> player;  // With none, its owner's.

    const Sprite* sprite = nullptr;
    std::vector<const Clip*> clips;
    Fixed scale = 1;
    int layer = 0;
    Fixed lift;
    bool rotates = false;
    bool glows = false;
    bool is_panel = false;
    std::optional<Color> marker;
    const Skin* skin = nullptr;
    std::optional<Color> tint;

    Box body;                        // From the position.
    std::vector<Box> hurt;           // Facing right; for frames whose art has none.
    Fixed drag;                      // Pixels a tick, lost each tick.
    std::optional<Agility> agility;  // If it is a platformer.
    std::optional<Stepping> stepping;
    Fixed turn_speed;  // Degrees a tick.
    FootingClips footing_clips;
    bool slides = true;
    Through through = Through::nothing;
    bool paths_through = false;
    CrowdId crowd = no_crowd;
    std::optional<Vec2> rides;
    Time invulnerable;
    bool starts_with_health = false;  // False for `health = 0`, which makes something that cannot be hit or killed.
    std::vector<Shape> shapes;

    ExprId target = no_expr;
    bool targets = false;
    bool watches = false;
    bool moves = false;
    bool walks = false;  // And is not only pushed or placed.
    bool patrols = false;
    bool steers = false;
    bool finds_ways = false;
    bool feels_footing = false;  // Its rules ask whether it stands, rises and the like.
    bool assumed_reachable = false;
    bool reads_presses = false;
    std::vector<MessageId> hears;  // Sorted.

    std::vector<VariableSlot> variables;  // By VariableId.
    std::vector<Value> first_block;       // The program's own data, then the variables.
    std::vector<Setting> worked_out;      // The keys that are expressions, for a newborn.

    Script script;
    std::vector<State> states;
    StateId start = 0;
    StateId attack = no_state;

    // The rest is the survey's.
    Fixed extent;                        // From the position, along an axis: of its body and any hurt box.
    std::optional<Fixed> attack_extent;  // The same for the hit of `attack`, if that has a fixed size.
    Size span;                           // Of its body, in whole tiles.
    std::size_t grid = 0;
    Apart apart;
    bool hears_frames = false;
    bool can_be_solid = false;
    bool strikes = false;
    bool takes_turns = false;
    bool is_mortal = false;  // It counts as dead at 0 health. A lever that has been struck does not.

    bool is_constant(VariableId variable) const { return variables[static_cast<std::size_t>(variable)].offset < 0; }
    bool listens(MessageId message) const { return std::binary_search(hears.begin(), hears.end(), message); }
    bool listens(MessageId first, MessageId end) const {
        const auto found = std::lower_bound(hears.begin(), hears.end(), first);
        return found != hears.end() && *found < end;
    }
};

// Whether paths go round it while it is solid.
inline bool is_obstacle(const Kind& kind) {
    const VariableSlot& speed = kind.variables[static_cast<std::size_t>(VariableId::speed)];
    return !kind.rides && !kind.paths_through && (!kind.walks || (speed.offset < 0 && speed.initial == 0));
}

// The circle that it keeps clear in its crowd. The bound lets the sums fit in 32 bits.
inline Fixed crowd_width(const Kind& kind) { return std::min<Fixed>(kind.body.width, 512); }

// The kinds that are sorted into one Grid.
struct GridDef {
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

struct FirstValue {
    Value value = 0;
    std::uint32_t placement = 0;
    VariableId variable{};
    bool is_placement = false;  // The value is one's index, and stands for its creature.
};

// Art, or else a plain colour; or with neither, nothing.
struct Finish {
    const Sprite* sprite = nullptr;
    std::optional<Color> color;
};

// How a level looks in the first person.
struct Surroundings {
    Finish floor;
    Finish ceiling;
    Finish sky;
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
    bool has_floors = false;               // With none, its bottom edge is one.
    std::vector<FirstValue> first_values;  // By rising placement.
    // By Creatures::origin: what to add to a creature's serial to get its stream of random numbers.
    std::vector<std::uint32_t> random_stream_shifts;
    Box motif_reach;  // What any cell's motif can fill, from the cell's corner.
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
    Number fov;
    Fixed height;
    Fixed bob;
};

using detail::Game;

struct detail::Game {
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
    int tile = 0;
    Divider per_tile;
    CameraRules camera;
    int players = 1;
    Controls controls;

    std::vector<Kind> kinds;  // By KindId: the game's director, the creatures, then each level's director.
    std::vector<KindId> solid_kinds;
    std::vector<KindId> platformer_kinds;  // Those that others can stand on come first.
    std::vector<GridDef> grids;            // Those of one crowd are side by side.
    std::vector<LevelRules> levels;
    std::vector<Expr> expressions;
    std::vector<Term> terms;
    std::vector<Variable> variables;
    std::vector<VariableId> kept;
    std::vector<Name> names;
    std::vector<Value> tile_names;            // By tile.
    std::vector<std::uint8_t> walls;          // By tile: whether it stops a free body and sight.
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

inline constexpr KindId director_kind = KindId::none;

struct Scope;
// Compiles rules that are no part of the game, as if they stood in game.toml.
using GuestRules = std::function<void(Scope& director, Problems& problems)>;

// Checks every definition and rule. The package's own indices must be in range.
Result<Content> lower(Package package, const Extensions& extensions, std::vector<Skin> skins = {},
                      const GuestRules& guests = {});

}  // namespace bestiary
