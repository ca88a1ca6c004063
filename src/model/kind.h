// A kind of creature: its art, body, states and rules, as constant tables.
#pragma once

#include <algorithm>
#include <optional>
#include <string>
#include <vector>

#include "model/interface.h"
#include "model/platformer_def.h"
#include "model/rules.h"

namespace bestiary::model {

using ClipId = std::uint16_t;  // Within a kind.
// Half a second of empty frames, which times a state that has no clip of its own.
inline constexpr ClipId blank_clip = 0;

using TeamId = std::uint16_t;
inline constexpr TeamId no_team = 0;

using CrowdId = std::uint16_t;
inline constexpr CrowdId no_crowd = 0;

// In tiles. A bigger body finds its way as if it were this big.
inline constexpr int max_body_span = 32;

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

struct FrameRange {
    int first = 0;
    int last = 0;  // Included.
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

enum class BodyKind : std::uint8_t { free, platformer, grid };

// What does not stop a body.
enum class Through : std::uint8_t { nothing, solids, everything };

enum class Solidity : std::uint8_t { no, one_way, yes, once_clear };
constexpr bool is_barrier(Solidity solidity) { return solidity >= Solidity::yes; }

struct State {
    std::string name;
    Value name_id = no_name;
    ClipId clip = blank_clip;
    ClipId stand_in = blank_clip;  // Shown while the blank clip plays.
    bool shows_footing = false;    // Its clip gives way to one of MovementClips.
    std::optional<Hit> hit;
    bool keeps_corpse = false;   // A creature that enters it dead stays as it is: no rule removes or revives it.
    bool answers_death = false;  // A rule leads to it when some creature's health reaches 0.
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
struct MovementClips {
    ClipId idle = blank_clip;
    ClipId walk = blank_clip;
    ClipId rise = blank_clip;
    ClipId fall = blank_clip;
    ClipId climb = blank_clip;
    ClipId cling = blank_clip;
    ClipId dash = blank_clip;
};

// Of a grid body.
struct GridBodyDef {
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
struct ParallelRules {
    bool sensing = false;   // `target`
    bool choosing = false;  // `any` and `go`
    bool acting = false;    // `do`
};

// How the creatures of a kind are drawn.
struct Appearance {
    const Sprite* sprite = nullptr;  // With none, it is drawn as a box.
    std::vector<const Clip*> clips;  // By ClipId.
    MovementClips movement_clips;
    const Skin* skin = nullptr;
    Fixed scale = 1;
    Fixed lift;  // How many pixels above its position it is drawn.
    int layer = 0;
    bool rotates = false;
    bool glows = false;           // In the first person, fog does not dim it.
    bool is_panel = false;        // In the first person, it is a flat piece of wall, such as a door.
    std::optional<Color> marker;  // Its colour on a minimap.
    std::optional<Color> tint;
};

// How a kind's body moves and collides.
struct Physics {
    BodyKind kind = BodyKind::free;
    PlatformerDef platformer;  // Used only by a platformer.
    GridBodyDef grid_body;     // Used only by a grid body.
    Box box;                   // The collision box, relative to the position.
    Fixed drag;                // How much knockback is lost each tick, in pixels a tick.
    Fixed turn_speed;          // In degrees a tick.
    bool slides = true;        // It slides along a wall. A shot stops dead instead.
    Through through = Through::nothing;
    bool paths_through = false;      // Others plan their paths through it even while it is solid, as for a door.
    bool assumed_reachable = false;  // `check` does not ask whether the player can get to it.
    bool can_be_solid = false;
    CrowdId crowd = no_crowd;
    std::optional<Vec2> rides;     // Its place on its owner, if it is a rider.
    Fixed extent;                  // How far its body or any hurtbox reaches from the position, along either axis.
    Size span;                     // The size of its body, in whole tiles.
    std::size_t spatial_hash = 0;  // Its index in Game::spatial_hashes.
};

// How a kind hits and is hit.
struct Combat {
    std::vector<Box> hurt;  // Its hurtboxes when facing right, for frames whose art has none.
    std::vector<Shape> shapes;
    Time invulnerable;                   // After a hit, no other lands for this long.
    StateId attack = no_state;           // The state whose hit `in_reach` and `threatened` test.
    std::optional<Fixed> attack_extent;  // How far that hit reaches from the position, if it has a fixed size.
    bool strikes = false;                // Some state has a hit.
    bool starts_with_health = false;     // False for `health = 0`, which makes something that cannot be hit or killed.
    bool is_mortal = false;              // It counts as dead at 0 health. A lever that has been struck does not.
};

// Which features a kind's rules use. A system skips the kinds that do not need it.
struct Uses {
    bool targets = false;  // It needs a target.
    bool watches = false;  // It needs to see and hear its target.
    bool moves = false;
    bool walks = false;  // It moves by itself, and is not only pushed.
    bool patrols = false;
    bool steers = false;  // It walks where its player points.
    bool finds_paths = false;
    bool feels_footing = false;  // It asks whether it is grounded, rising and so on.
    bool reads_presses = false;
    bool hears_frames = false;  // It has an `on.frame` rule.
    bool takes_turns = false;   // Some state has an `at_once` limit.
};

// A kind of creature, compiled from one file. game.toml and each level are kinds too, with rules but no body.
struct Kind {
    std::string name;
    Value name_id = no_name;
    TeamId team = no_team;
    std::optional<int> player;  // Whose input it reads. With none, it reads its owner's.

    Appearance appearance;
    Physics physics;
    Combat combat;
    Uses uses;

    std::vector<VariableSlot> variables;          // By VariableId.
    std::vector<Value> initial_block;             // A new creature's variables, after the program's own data.
    std::vector<InitialValueExpr> computed_keys;  // The keys that are expressions, which are evaluated at each spawn.

    Script script;  // The rules outside any state.
    std::vector<State> states;
    StateId start = 0;
    ExprId target = no_expr;
    std::vector<MessageId> hears;  // The messages that it has rules for, sorted.
    ParallelRules parallel;

    bool is_platformer() const { return physics.kind == BodyKind::platformer; }
    bool is_grid_body() const { return physics.kind == BodyKind::grid; }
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
    return !kind.physics.rides && !kind.physics.paths_through &&
           (!kind.uses.walks || (speed.offset < 0 && speed.initial == 0));
}

// The circle that it keeps clear in its crowd. The bound lets the sums fit in 32 bits.
inline Fixed crowd_width(const Kind& kind) { return std::min<Fixed>(kind.physics.box.width, 512); }

}  // namespace bestiary::model
