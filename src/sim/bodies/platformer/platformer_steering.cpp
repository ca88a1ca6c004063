// How a platformer carries out the actions that walk.
#include "core/roots.h"
#include "sim/bodies/bodies.h"
#include "sim/bodies/platformer/params.h"
#include "sim/bodies/platformer/platformers.h"
#include "sim/bodies/steering.h"
#include "sim/bodies/walking.h"
#include "sim/navigation/platformer/path_follower.h"
#include "sim/systems/animation.h"
#include "sim/systems/first_person.h"

namespace bestiary::sim {
namespace {

void steer_platformer(Simulation& sim, Slot slot) {
    constexpr Fixed dead_zone = 0.5;
    const Vec2 offset = pointing_of(sim, slot);
    const bool presses_jump = is_pressed(sim.input_of(slot), Action::jump);
    PlatformerState& platformer = sim.platformer_states[slot];
    // If the player touches no control, a jump towards a tapped point goes on.
    if (offset == Vec2{} && !presses_jump && platformer.follows_plan()) return;
    platformer.requests.steered = true;
    platformer.requests.drop |= offset.y > dead_zone && presses_jump;
    if (abs(offset.y) > dead_zone)
        platformer.requests.climb = platformer_params_of(sim, slot).abilities.climb_speed * (offset.y > 0 ? 1 : -1);
    if (offset.x == 0) return;
    if (platformer.motion.dash_left == 0)
        turn(sim, slot, platformer.motion.wall_jump_left > 0 ? platformer.motion.speed : offset);
    sim.creatures.desired_velocity[slot] = {offset.x * speed_of(sim, slot), 0};
    sim.creatures.set(slot, Flag::arriving, false);
}

// A target that hops on the spot counts as standing there, or the platformer would walk in under it.
void chase_on_foot(Simulation& sim, Slot slot, Vec2 to_target) {
    const PlatformerState* other = platformer_state_of(sim, sim.creatures.target[slot].slot);
    Vec2 to_its_floor = to_target;
    if (other != nullptr && sim.platformer_states[slot].motion.footing == Footing::ground)
        to_its_floor.y = other->motion.ledge.y - sim.creatures.position[slot].y;
    walking::approach(sim, slot, to_target, touches_target(sim, slot, to_its_floor));
}

// The target's jumps are ignored: distances are measured from where it last stood.
void keep_distance_on_foot(Simulation& sim, Slot slot, Vec2 offset, Fixed near, Fixed far) {
    Creatures& c = sim.creatures;
    PlatformerState& platformer = sim.platformer_states[slot];
    if (const PlatformerState* other = platformer_state_of(sim, c.target[slot].slot))
        offset.y = other->motion.ledge.y - c.position[slot].y;
    // A body on a ladder cannot keep a distance, so it climbs until it is level with its target.
    const bool climbs = platformer.motion.footing == Footing::ladder;
    const bool stands = platformer.motion.footing != Footing::air && !platformer.follows_plan() &&
                        (!climbs || abs(offset.y) <= distance_tolerance);
    const bool is_near =
        stands && is_within(sim, slot, offset, far + (c.has(slot, Flag::closing) ? Fixed() : distance_tolerance));
    if (!is_near && walking::follow_path_to_target(sim, slot)) return c.set(slot, Flag::closing);
    turn(sim, slot, offset);
    if (climbs) return c.set(slot, Flag::arrived);
    const auto across = [&](Fixed distance) { return root_of_product(distance - offset.y, distance + offset.y); };
    walking::hold_between(sim, slot, {offset.x, 0}, across(near), across(far));
}

}  // namespace

const BodyOperations platformer_operations{
    .place = place_platformer,
    .move_all = nullptr,
    .steer = steer_platformer,
    .move = walking::move,
    .move_to = walking::move_to,
    .chase = chase_on_foot,
    .keep_distance = keep_distance_on_foot,
    .flee = walking::flee,
    .avoid = walking::avoid,
    .wander = walking::wander,
    .find_path = find_platformer_path,
    .turn_by_player = free_turn,
    .walks_only_sideways = true,
};

}  // namespace bestiary::sim
