// How a free body carries out the actions that walk.
#include <algorithm>

#include "sim/bodies/bodies.h"
#include "sim/bodies/free/free_bodies.h"
#include "sim/bodies/steering.h"
#include "sim/bodies/walking.h"
#include "sim/navigation/pathfinding.h"
#include "sim/state/keys.h"
#include "sim/systems/animation.h"
#include "sim/systems/first_person.h"

namespace bestiary::sim {
namespace {

void steer_freely(Simulation& sim, Slot slot) {
    const Vec2 offset = steering_of(sim, slot);
    if (offset == Vec2{}) return;
    if (!is_first_person_player(sim, slot)) turn(sim, slot, offset);
    walking::set_desired_velocity(sim, slot, offset * speed_of(sim, slot));
}

void chase_freely(Simulation& sim, Slot slot, Vec2 to_target) {
    walking::approach(sim, slot, to_target, touches_target(sim, slot, to_target));
}

// Whether a shot of some width could reach the target. A line of sight that grazes a corner is not enough.
bool has_room_to_shoot(const Simulation& sim, Slot slot, Vec2 offset) {
    const CreatureId target = sim.creatures.target[slot];
    const Box &own = sim.kind_of(slot).physics.box, &other = sim.kind_of(target.slot).physics.box;
    const Fixed width = std::min({own.width, own.height, other.width, other.height}) / 2;
    const Vec2 from = sim.centre_of(slot);
    return CollisionMap(sim, through_of(sim, slot))
        .is_clear_path({from.x - width / 2, from.y - width / 2, width, width}, offset + other.centre() - own.centre(),
                       target);
}

void keep_distance_freely(Simulation& sim, Slot slot, Vec2 offset, Fixed near, Fixed far) {
    Creatures& c = sim.creatures;
    const bool is_near = is_within(sim, slot, offset, far + distance_tolerance) && has_room_to_shoot(sim, slot, offset);
    if (!is_near && walking::follow_path_to_target(sim, slot)) return c.set(slot, Flag::closing);
    turn(sim, slot, offset);
    if (!is_near && c.path_request[slot].is_waiting() &&
        length(offset) <= far + distance_tolerance + speed_of(sim, slot))
        return;
    walking::hold_between(sim, slot, offset, near, far);
}

}  // namespace

const BodyOperations free_body_operations{
    .place = place_free_body,
    .move_all = move_free_bodies,
    .steer = steer_freely,
    .move = walking::move,
    .move_to = walking::move_to,
    .chase = chase_freely,
    .keep_distance = keep_distance_freely,
    .flee = walking::flee,
    .avoid = walking::avoid,
    .wander = walking::wander,
    .find_path = find_path,
    .turn_by_player = free_turn,
    .walks_freely = true,
    .is_pushed_by_crowd = true,
};

}  // namespace bestiary::sim
