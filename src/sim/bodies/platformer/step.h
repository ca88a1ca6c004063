// Moves a platformer's body by one tick. Play and the jump search both run this code, so a jump that was planned is one
// that the body really lands.
#pragma once

#include "sim/collision/collision_map.h"

namespace bestiary::sim {

// How one platformer moves. Speeds are in pixels a tick.
struct PlatformerParams {
    Box body;
    Fixed speed;
    Fixed acceleration;  // With 0, the body reaches its speed at once.
    Fixed gravity;
    Fixed drag;
    Fixed jump_height;
    // How many jumps the body can make before it lands, counting the first. 2 is a double jump.
    int jumps = 0;
    PlatformerDef abilities;

    bool operator==(const PlatformerParams&) const = default;
};

// What a body on the ground refuses to walk into. `keeps_footing` may lean over an edge, and `keeps_from_edges` stops
// with its front foot on the floor. Both avoid hazards.
enum class Caution : std::uint8_t { none, keeps_footing, keeps_from_edges };

// What a player, a rule or a jump plan wants the body to do in one tick.
struct PlatformerInput {
    Fixed walk;
    Fixed climb;
    bool stops = false;  // The walk ends exactly on a goal, and the body stops there.
    bool presses_jump = false;
    bool may_jump = false;       // Whether a press is acted on in this tick, or has to wait.
    bool releases_jump = false;  // The jump button is not held.
    bool is_full_jump = false;   // Releasing the button will not cut this jump short.
    bool drops = false;
    std::int8_t dash = 0;  // The direction of a dash: -1 is left, 1 is right, and 0 is none.
    Caution caution = Caution::none;
};

// What happened to the body in one tick.
struct StepResult {
    int jump = 0;  // 0 for no jump, 1 from the ground or a wall, and 2 or more in the air.
    Fixed impact;  // The speed at which it landed.
    bool landed = false;
    bool dashed = false;
    bool blocked = false;
    bool is_hurt = false;  // It touches a hazard.
    bool is_lost = false;  // It has fallen out of the level.
};

StepResult step_platformer(const CollisionMap& ground, const PlatformerParams& params, const PlatformerInput& input,
                           Motion& motion);
// A fast path for a body that only flies on through open air. It returns false, and does nothing, if the full step may
// be needed.
bool step_in_open_air(const CollisionMap& ground, const PlatformerParams& params, Fixed walk, Motion& motion);

// Returns the motion of a body at rest.
inline Motion standing_at(Vec2 at, Footing footing = Footing::ground) {
    return {.at = at, .ledge = at, .footing = footing};
}

// A body takes steps only while it is on the ground.
inline Stride stride_of(const PlatformerParams& params, bool is_grounded) {
    return {params.abilities.max_rise, is_grounded ? params.abilities.step_up : Fixed()};
}
// Returns the floor that a body stands on after it has walked from `before` to `after`, or nothing if it would fall.
std::optional<Support> floor_after_step(const CollisionMap& ground, const PlatformerParams& params, const Box& before,
                                        const Box& after);
// Returns where a body that stands at `from` is after walking by `move`. It returns nothing if a wall, an edge or a
// hazard is in the way.
std::optional<Vec2> walk_on_floor(const CollisionMap& ground, const PlatformerParams& params, Vec2 from, Fixed move);

// Whether a jump in the next tick would count as one from the ground, with coyote time allowed for.
bool can_jump_from_ground(const PlatformerParams& params, const Motion& motion);
// Returns the side of a wall that the body could jump off: -1 for left, 1 for right, or 0 for none.
int wall_beside(const CollisionMap& ground, const PlatformerParams& params, const Motion& motion);
// Puts the body in the air with this vertical speed, where negative is up. It does not count as a jump.
void launch(Motion& motion, Fixed speed);
// Returns the take-off speed with which a jump reaches this height. It is positive, so negate it for `launch`.
Fixed speed_for_height(const PlatformerParams& params, Fixed height);

// Moves a body as far as walls and floors let it, as a platform does that carries or pushes it.
void shift_body(const CollisionMap& ground, const Box& body, Vec2 by, Motion& motion);
// Moves a body out of a solid creature, by the shortest way that no wall blocks. It goes at most `speed` further than
// the solid has just moved. With no way out, the solid passes through it.
void squeeze_out(const CollisionMap& ground, const Box& body, const SolidBody& platform, Fixed speed, Motion& motion);
// Lets a solid creature that has just moved act on a body. It catches one whose feet it has risen past. If it `pushes`,
// it squeezes out any other that it overlaps.
void meet_solid(const CollisionMap& ground, const Box& body, const SolidBody& platform, bool pushes, Motion& motion);

// Returns the input that holds in one tick of a plan, counted from 0.
const JumpInput& input_at(const JumpPlan& plan, int tick);
// Whether that input only steers in that tick. After its first tick, only a climb does more.
inline bool only_steers(const JumpInput& input, int tick) {
    return tick != input.tick && input.act < JumpInput::Act::climb_up;
}
// Returns what that input asks of the body in that tick. Its button is pressed only in its first tick.
PlatformerInput planned_input(const PlatformerParams& params, const JumpInput& input, int tick);

}  // namespace bestiary::sim
