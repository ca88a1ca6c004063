// Steering for bodies that walk at a velocity, which free bodies and platformers both do.
#pragma once

#include "sim/bodies/body_kind.h"
#include "sim/collision/geometry.h"
#include "sim/systems/animation.h"

namespace bestiary::sim {

// How many pixels a target may move before a creature that keeps its distance moves too.
inline constexpr Fixed distance_tolerance = 2;

// Whether the target is within `range`, with a clear line of sight to it. Keeping a distance behind a wall would be of
// no use.
bool is_within(const Simulation& sim, Slot slot, Vec2 to_target, Fixed range);
// Whether the creature's body would overlap its target's, if the target were at the offset `to_target` from it.
bool touches_target(const Simulation& sim, Slot slot, Vec2 to_target);

namespace walking {

// With `arrives`, this tick's step ends exactly on the goal, and the body stops there.
inline void set_desired_velocity(Simulation& sim, Slot slot, Vec2 velocity, bool arrives = false) {
    sim.creatures.desired_velocity[slot] = velocity;
    sim.creatures.set(slot, Flag::arriving, arrives);
}

// The part of an offset that the body can cover by walking.
inline Vec2 walkable(const Simulation& sim, Slot slot, Vec2 offset) {
    return operations_of(sim, slot).walks_only_sideways ? Vec2{offset.x, 0} : offset;
}

// The unit vector of each of the 256 headings that a flow field stores.
extern const std::array<Vec2, 256> compass;

// In these two, `heading` is in 1/256 of a turn. They are inline because most of a crowd needs them in every tick.
inline Angle angle_along(int heading) { return {static_cast<std::uint16_t>(heading << 8)}; }
BESTIARY_HOT inline Vec2 velocity_along(int heading, Fixed speed) {
    const Vec2 offset = compass[static_cast<std::size_t>(heading)];
    const auto part = [&](Fixed share) { return unchecked(std::int64_t{share.raw} * speed.raw / Fixed::one); };
    return {part(offset.x), part(offset.y)};
}

// Walks this tick's part of a path round obstacles to the target. It returns false, and does nothing, if the path is
// straight or is not yet known.
bool follow_path_to_target(Simulation& sim, Slot slot);
// Walks until the target is from `near` to `far` away, then stands until it is `distance_tolerance` outside that range.
void hold_between(Simulation& sim, Slot slot, Vec2 to_target, Fixed near, Fixed far);
// Walks by `offset`, braking in time so as not to overshoot. It returns true if this tick's step arrives.
bool walk_exactly(Simulation& sim, Slot slot, Vec2 offset, Fixed speed, Fixed acceleration);
// Stands if it `touches` the target, and otherwise walks to it.
void approach(Simulation& sim, Slot slot, Vec2 to_target, bool touches);

// The entries of BodyOperations that both kinds of body share.
void move(Simulation& sim, Slot slot, Angle direction);
void move_to(Simulation& sim, Slot slot, Vec2 point);
void flee(Simulation& sim, Slot slot, Vec2 to_target);
void avoid(Simulation& sim, Slot slot, GroupId threats);
void wander(Simulation& sim, Slot slot, Fixed range);

}  // namespace walking
}  // namespace bestiary::sim
