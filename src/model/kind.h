// The compiled tables of one kind of creature: its art, body, states and rules.
#pragma once

#include <algorithm>
#include <optional>
#include <string>
#include <vector>

#include "model/interface.h"
#include "model/looks/picture_swaps.h"
#include "model/package.h"
#include "model/platformer_def.h"
#include "model/rules.h"

namespace bestiary::model {

using ClipId = std::uint16_t;  // An index into Appearance::clips.
// This clip is half a second of empty frames. It times a state that has no clip of its own.
inline constexpr ClipId blank_clip = 0;

using TeamId = std::uint16_t;
inline constexpr TeamId no_team = 0;

// A crowd is a set of kinds whose living creatures push each other apart.
using CrowdId = std::uint16_t;
inline constexpr CrowdId no_crowd = 0;

// The largest body, in tiles, that pathfinding handles. A larger body is treated as being this size.
inline constexpr int max_body_span = 32;

// A group is a set of kinds that `nearest`, `first`, `count` and `all` can search: one kind, a team or a tag.
using GroupId = std::uint32_t;
// The members of group 0 (`foes`) and of this group depend on the team of the creature that asks. Game::groups
// therefore lists every kind with a team for both, and the simulation filters them.
inline constexpr GroupId prey_group = 1;  // Default targets: the players or, for a player, the other teams.
inline constexpr GroupId players_group = 2;

// An area relative to the position of a creature that faces right.
struct Shape {
    // `body` is the area that the body swept in its last move, and `drawn` is the hitboxes in the art.
    enum class Form : std::uint8_t { box, circle, ray, cross, body, drawn };

    Form form = Form::drawn;
    Box box;
    Vec2 offset;              // The origin of a circle, a ray or a cross.
    ExprId length = no_expr;  // The length of a ray or of a cross's arm, or the radius of a circle.
    ExprId width = no_expr;
    ExprId arc = no_expr;        // The angle of a circle's sector, in degrees.
    bool walls = false;          // Whether walls and solid creatures block the shape.
    Value name = no_name;        // Set for an entry of `shapes`.
    bool follows_scale = false;  // The box is a default, so it grows with the art when a rule changes `scale`.
    bool walls_are_set = false;  // The author wrote the key `walls`, so a hit's default does not apply.
};

struct FrameRange {
    int first = 0;
    int last = 0;  // The range includes this frame.
};

// A range of heights above the ground, in pixels. By default it is all of them.
struct Heights {
    Fixed low = Fixed::from_raw(-INT32_MAX);
    Fixed high = Fixed::from_raw(INT32_MAX);

    bool operator==(const Heights&) const = default;
};

// The attack that a state makes.
struct Hit {
    // The hitbox is active in `range`, on the frames where the art has a hitbox, on the middle frame, or on all frames.
    enum class Frames : std::uint8_t { range, drawn, middle, all };
    enum class Teams : std::uint8_t { foes, others, all, listed };

    Frames frames = Frames::all;
    FrameRange range;
    Shape shape;
    ExprId damage = no_expr;
    ExprId knockback = no_expr;  // In pixels per second.
    ExprId bounce = no_expr;     // How many pixels upward the victim is launched.
    std::optional<Heights> z;    // The heights that it reaches, from the attacker's `z`. If empty, those of its body.
    Time stop;                   // How long the hit-stop freezes the attacker and the victim.
    bool only_target = false;
    Teams teams = Teams::foes;
    std::vector<GroupId> listed;  // The groups that can be hit, if `teams` is `listed`.
    ExprId max_hits = no_expr;    // The maximum number of times that the hit can land before the state ends.
    ClipId beam = blank_clip;     // The clip that is drawn on each tile along a ray or a cross.
    ClipId tip = blank_clip;      // The clip that is drawn on the last of those tiles.
};

enum class BodyKind : std::uint8_t { free, platformer, grid };

// What a body passes through. `solids` means solid creatures, but not walls.
enum class Through : std::uint8_t { nothing, solids, everything };

// How a creature blocks others. With `one_way`, it is only a platform for platformers to stand on. With `once_clear`, a
// body that already overlaps the creature can walk out of it.
enum class Solidity : std::uint8_t { no, one_way, yes, once_clear };
constexpr bool is_barrier(Solidity solidity) { return solidity >= Solidity::yes; }

struct State {
    std::string name;
    Value name_id = no_name;
    ClipId clip = blank_clip;
    ClipId fallback_clip = blank_clip;  // The fallback clip that is drawn when `clip` is the blank clip.
    bool uses_movement_clips = false;   // The body's MovementClips can replace the state's clip.
    std::optional<Hit> hit;
    bool keeps_corpse = false;  // No rule removes or revives a creature that enters this state dead.
    // A rule leads to this state when some creature's health reaches 0. A rider (see Physics::rides) in such a state
    // keeps working while its owner is dead.
    bool answers_death = false;
    bool can_be_hurt = true;
    bool visible = true;
    Solidity solid = Solidity::no;
    // Each of these is true if the state lacks that key and a rule can change the creature's. The member of that name
    // is then only the initial value.
    bool visible_varies = false;
    bool solid_varies = false;
    bool cone_varies = false;
    Fixed pace = 1;               // A factor that multiplies the walking speed.
    ExprId at_once = no_expr;     // How many creatures with the same target can be in this state.
    ExprId panel_open = no_expr;  // How far a first-person door has slid aside, from 0 to 1.
    std::optional<Color> tint;
    std::optional<Color> cone;      // The colour in which the vision cone is drawn.
    LightKeys light;                // The keys that override those of the creature's light.
    std::optional<Element> speech;  // The text of the key `say`.
    Script script;
};

// The clips that a body plays automatically as it moves. If the art lacks one, `rise` and `fall` stand in for
// each other, and `fall` for `cling`. Any clip that is still missing is `blank_clip`.
struct MovementClips {
    ClipId idle = blank_clip;
    ClipId walk = blank_clip;
    ClipId rise = blank_clip;
    ClipId fall = blank_clip;
    ClipId climb = blank_clip;
    ClipId cling = blank_clip;
    ClipId dash = blank_clip;
};

// How one kind stores one variable.
struct VariableSlot {
    Value initial = 0;
    std::int32_t offset = -1;  // The index in a creature's block of variables, or -1 if the value is constant.
    bool declared = false;     // False if the kind does not have this variable.
};

// Says which rules the creatures of a kind can run in parallel, because none reads what another changes.
struct ParallelRules {
    bool sensing = false;   // The key `target`, and the senses.
    bool choosing = false;  // The transitions in `any` and `go`.
    bool acting = false;    // The rules in `do`.
};

// The keys that say how a creature is drawn.
struct DrawSettings {
    Fixed scale = 1;
    Fixed lift;  // How many pixels above its position the creature is drawn.
    int layer = 0;
    int alpha = 255;
    bool rotates = false;
    bool visible = true;
    bool glows = false;  // Neither darkness nor fog dims the creature.
    Blend blend = Blend::normal;
    Fixed squash;  // The fraction by which the picture is flatter and wider. A negative one stretches it.
    const Palette* palette = nullptr;
    std::optional<Color> outline;
    std::optional<Color> marker;  // The colour of the creature's marker on a minimap.
    std::optional<Color> tint;
    std::optional<Color> cone;
};

// How the creatures of a kind are drawn.
struct Appearance : DrawSettings {
    const Sprite* sprite = nullptr;  // If null, the creature is drawn as a box.
    std::vector<const Clip*> clips;  // Indexed by ClipId.
    MovementClips movement_clips;
    ClipId walk_sheet = blank_clip;  // For a grid body, a walk clip whose first frame is the standing pose.
    const Skin* skin = nullptr;
    bool is_panel = false;       // In the first-person view, the creature is a flat wall, such as a door.
    bool stays_upright = false;  // While the art rotates, it flips over whenever it points left.
    std::vector<std::pair<Value, const Palette*>> palettes;  // Those of the sprite, each with its name.

    // Returns null if the sprite has no palette of this name.
    const Palette* palette_named(Value name) const {
        for (const auto& [own_name, found] : palettes) {
            if (own_name == name) return found;
        }
        return nullptr;
    }
};

// The keys that say how a body moves, apart from its speed and those of a platformer.
struct BodySettings {
    Fixed drag;                 // How much knockback speed is lost each tick, in pixels per tick.
    Fixed turn_speed;           // The first-person turning speed, in degrees per tick.
    Fixed late_turn;            // How many pixels a grid body moves back to take a turn that was pressed late.
    int turn_buffer_ticks = 0;  // How long a grid body remembers a turn that was pressed early.
    bool slides = true;         // Whether the body slides along a wall, instead of stopping dead.
    Through through = Through::nothing;
    bool paths_through = false;  // Pathfinding leads through the creature even while it is solid.
    // Set for a rider, which is attached to its owner at this offset. No rule can change whether it is set.
    std::optional<Vec2> rides;
};

// How a kind's body moves and collides.
struct Physics : BodySettings {
    BodyKind kind = BodyKind::free;
    std::vector<SpringDef> springs;
    PlatformerDef platformer;  // Used only by a platformer, and for the jumps of a body that has height.
    Box box;                   // The collision box, relative to the position.
    // To a rule, `body.through` and `solid` are true or false. These are what true means for this kind.
    Through through_when_set = Through::everything;
    Solidity solid_when_set = Solidity::yes;
    bool derives_gravity = false;    // A platformer's gravity comes from `jump_time`.
    bool assumed_reachable = false;  // `check` does not test whether the player can reach the creature.
    bool can_be_solid = false;
    bool has_height = false;       // The body can leave the ground, in a view other than the side view.
    bool jumps_by_button = false;  // It has height, and the action `steer` makes it jump.
    CrowdId crowd = no_crowd;
    Fixed extent;                  // How far the body or any hurtbox reaches from the position, along x or y.
    Size span;                     // The size of the body in whole tiles, up to `max_body_span`.
    std::size_t spatial_hash = 0;  // Index into Game::spatial_hashes.
};

// How a kind hits and is hit.
struct Combat {
    std::vector<Box> hurt;  // The hurtboxes when facing right, for frames whose art has none.
    std::vector<Shape> shapes;
    Time invulnerable;                   // After a hit, no other lands for this long. If it varies, this is its limit.
    StateId attack = no_state;           // The state whose hit `in_reach` and `threatened` test.
    std::optional<Fixed> attack_extent;  // How far that hit reaches from the position, if it has a fixed size.
    bool hurt_follows_scale = false;     // `hurt` is the default, so it grows with the art when a rule changes `scale`.
    bool answers_hits = false;           // The kind has `on.hit` or `on.incoming`, so it can be hit without a team.
    bool strikes = false;                // Some state has a hit.
    bool starts_with_health = false;     // False for `health = 0`, which makes something that cannot be hit or killed.
    // Whether 0 health means death. That needs `starts_with_health`, and either a team or a rule that compares the
    // creature's own health with 0.
    bool is_mortal = false;
};

// Which features a kind's rules use. A system skips the kinds that do not need it.
struct Uses {
    bool targets = false;  // The creature needs a target.
    bool watches = false;  // The creature needs to see and hear its target.
    bool moves = false;    // A rule walks, jumps or pushes, or calls a C++ function.
    bool walks = false;    // The creature moves by itself, and is not only pushed.
    bool patrols = false;
    bool steers = false;  // The creature walks as its player's input says.
    bool finds_paths = false;
    bool reads_movement_state = false;  // A rule tests `grounded`, `rising` or another movement state.
    bool reads_presses = false;
    bool hears_frames = false;  // The kind has an `on.frame` rule.
    bool takes_turns = false;   // Some state has an `at_once` limit.
    bool steps = false;         // Some state has `steps`.
};

// Says which settings a rule can change. Those in the Kind are then only the initial values, and sim/state/keys.h gives
// a creature's own.
struct Varies {
    bool drawing = false;
    bool scale = false;
    bool body = false;
    bool platformer = false;
    bool camera = false;  // Only for game.toml.
};

// What the camera does while its subject is inside a creature's body.
struct CameraZone {
    bool locks = false;          // The camera stands at the zone's centre. Otherwise it only stays inside the zone.
    std::optional<Number> zoom;  // It replaces `camera.zoom`.
};

// A variable that counts down to 0.
struct Timer {
    VariableId variable{};
    std::optional<MessageId> message;  // What it sends as it runs out.
};

// A kind of creature, compiled from one file. game.toml and each level are kinds too, with rules but no body.
struct Kind {
    std::string name;
    Value name_id = no_name;
    TeamId team = no_team;
    std::optional<int> player;   // The player whose input it reads, from 0. If empty, it is its owner's player.
    bool is_remembered = false;  // The key `remember`.
    bool leads = false;          // It is a player's character, whose crossing of an edge changes the room.

    std::optional<CameraZone> zone;

    Appearance appearance;
    Physics physics;
    Combat combat;
    Uses uses;
    Varies varies;

    std::vector<VariableSlot> variables;          // Indexed by VariableId.
    std::vector<Value> initial_block;             // A new creature's variables, after the program's own data.
    std::vector<InitialValueExpr> computed_keys;  // The keys that are expressions, which are evaluated at each spawn.
    std::vector<Timer> timers;

    Script script;  // The rules outside any state.
    std::vector<State> states;
    StateId start = 0;
    ExprId target = no_expr;
    const Node* target_source = nullptr;  // The key `target`, or null if the kind has the default target.
    std::vector<MessageId> hears;         // The messages that the kind has rules for, sorted.
    ParallelRules parallel;

    bool is_platformer() const { return physics.kind == BodyKind::platformer; }
    bool is_grid_body() const { return physics.kind == BodyKind::grid; }
    bool is_constant(VariableId variable) const { return variables[static_cast<std::size_t>(variable)].offset < 0; }
    bool listens(MessageId message) const { return std::binary_search(hears.begin(), hears.end(), message); }
    // Tells whether the kind has rules for any message from `first` up to, but not including, `end`.
    bool listens(MessageId first, MessageId end) const {
        const auto found = std::lower_bound(hears.begin(), hears.end(), first);
        return found != hears.end() && *found < end;
    }
};

// Tells whether pathfinding may treat a solid creature of this kind as a wall. That needs the kind to be stationary.
inline bool is_obstacle(const Kind& kind) {
    const VariableSlot& speed = kind.variables[static_cast<std::size_t>(VariableId::speed)];
    return !kind.physics.rides && (!kind.physics.paths_through || !kind.is_constant(VariableId::paths_through)) &&
           (!kind.uses.walks || (speed.offset < 0 && speed.initial == 0));
}

// Returns the diameter of the circle that a creature keeps clear in its crowd. The cap keeps sums within 32 bits.
inline Fixed crowd_width(const Kind& kind) { return std::min<Fixed>(kind.physics.box.width, 512); }

}  // namespace bestiary::model
