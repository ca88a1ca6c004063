#include "sim/bodies/walking.h"

#include <algorithm>

#include "core/roots.h"
#include "sim/bodies/bodies.h"
#include "sim/collision/collision_map.h"
#include "sim/state/keys.h"
#include "sim/systems/combat.h"

namespace bestiary::sim {

bool is_within(const Simulation& sim, Slot slot, Vec2 offset, Fixed range) {
    return chebyshev_length(offset) <= range && length(offset) <= range &&
           CollisionMap(sim, through_of(sim, slot))
               .in_sight(sim.centre_of(slot), sim.centre_of(sim.creatures.target[slot].slot));
}

bool touches_target(const Simulation& sim, Slot slot, Vec2 to_target) {
    const Physics &own = sim.kind_of(slot).physics, &other = sim.kind_of(sim.creatures.target[slot].slot).physics;
    return chebyshev_length(to_target) < own.extent + other.extent && overlaps(own.box, other.box.moved(to_target));
}

namespace walking {
namespace {

bool walk_exactly(Simulation& sim, Slot slot, Vec2 offset) {
    return walking::walk_exactly(sim, slot, offset, speed_of(sim, slot), acceleration_of(sim, slot));
}

// Walks towards a corner of a path. A body with acceleration goes no faster than lets it turn there, or it would swing
// to and fro past a narrow gap.
void walk_through(Simulation& sim, Slot slot, Vec2 offset) {
    const Fixed distance = length(offset), acceleration = acceleration_of(sim, slot);
    Fixed speed = speed_of(sim, slot);
    if (acceleration != 0) speed = std::min(speed, root_of_product(acceleration, distance));
    set_desired_velocity(sim, slot, distance <= speed ? offset : with_length(offset, speed));
}

// If the creature and its target are on the same spot, the target counts as straight ahead.
Vec2 or_ahead(const Simulation& sim, Slot slot, Vec2 offset) {
    return offset == Vec2{} ? unit_vector(sim.creatures.heading[slot]) : offset;
}

// Turns to face along an offset. The last half pixel of a walk is too short to have a direction worth showing.
void turn_to_walk(Simulation& sim, Slot slot, Vec2 offset) {
    if (chebyshev_length(offset) >= 0.5) turn(sim, slot, offset);
}

// Carries out a PathStep. It returns false, and does nothing, if the path is straight or is not yet known.
bool follow_step(Simulation& sim, Slot slot, const PathStep& step) {
    const Vec2 offset = step.point - sim.creatures.position[slot];
    switch (step.kind) {
        case PathStep::Kind::along:
            if (angle_along(step.heading) != sim.creatures.heading[slot]) turn(sim, slot, angle_along(step.heading));
            set_desired_velocity(sim, slot, velocity_along(step.heading, speed_of(sim, slot)));
            return true;
        case PathStep::Kind::through:
            turn_to_walk(sim, slot, offset);
            walk_through(sim, slot, offset);
            return true;
        case PathStep::Kind::up_to:
            turn_to_walk(sim, slot, offset);
            sim.creatures.set(slot, Flag::at_dead_end, walk_exactly(sim, slot, offset));
            return true;
        case PathStep::Kind::onto:
            turn_to_walk(sim, slot, offset);
            walk_exactly(sim, slot, offset);
            return true;
        case PathStep::Kind::busy: set_desired_velocity(sim, slot, {}); return true;
        case PathStep::Kind::there:
            set_desired_velocity(sim, slot, {});
            sim.creatures.set(slot, Flag::arrived);
            return true;
        case PathStep::Kind::straight:
        case PathStep::Kind::unknown: break;
    }
    return false;
}

}  // namespace

const std::array<Vec2, 256> compass = [] {
    std::array<Vec2, 256> directions;
    for (std::size_t i = 0; i < directions.size(); ++i)
        directions[i] = unit_vector({static_cast<std::uint16_t>(i << 8)});
    return directions;
}();

bool walk_exactly(Simulation& sim, Slot slot, Vec2 offset, Fixed speed, Fixed acceleration) {
    if (acceleration == 0) {
        const std::int64_t too_far = std::int64_t{speed.raw} + 1;
        const bool arrives = speed >= 0 && raw_dot(offset, offset) < too_far * too_far;
        set_desired_velocity(sim, slot, arrives ? offset : with_length(offset, speed), arrives);
        return arrives;
    }
    const Fixed distance = length(offset), now = length(sim.creatures.velocity[slot]);
    if (distance <= std::min(speed, now + acceleration)) {
        set_desired_velocity(sim, slot, offset, true);
        return true;
    }
    if (std::int64_t{now.raw} * now.raw / 2 > std::int64_t{acceleration.raw} * distance.raw) {
        speed = std::min(speed, std::max(now - acceleration, acceleration));
    }
    set_desired_velocity(sim, slot, with_length(offset, speed));
    return false;
}

bool follow_path_to_target(Simulation& sim, Slot slot) {
    const CreatureId target = sim.creatures.target[slot];
    return follow_step(sim, slot,
                       operations_of(sim, slot).find_path(sim, slot, sim.creatures.position[target.slot], target));
}

void hold_between(Simulation& sim, Slot slot, Vec2 offset, Fixed near, Fixed far) {
    Creatures& c = sim.creatures;
    const Fixed distance = length(offset);
    const Fixed excess = distance - std::clamp(distance, near, far);
    const bool stands = abs(excess) <= (c.has(slot, Flag::closing) ? Fixed() : distance_tolerance);
    if (stands) set_desired_velocity(sim, slot, {});
    const bool arrived = stands || walk_exactly(sim, slot, with_length(or_ahead(sim, slot, offset), excess));
    c.set(slot, Flag::arrived, arrived);
    c.set(slot, Flag::closing, !arrived);
}

void approach(Simulation& sim, Slot slot, Vec2 to_target, bool touches) {
    if (!touches && follow_path_to_target(sim, slot)) return;
    turn(sim, slot, to_target);
    if (touches) return sim.creatures.set(slot, Flag::arrived);
    walk_exactly(sim, slot, walkable(sim, slot, to_target));
}

void move(Simulation& sim, Slot slot, Angle direction) {
    turn(sim, slot, direction);
    set_desired_velocity(sim, slot, unit_vector(direction) * speed_of(sim, slot));
}

void move_to(Simulation& sim, Slot slot, Vec2 point) {
    const Vec2 end = CollisionMap(sim).keep_inside(sim.kind_of(slot).physics.box, point);
    const PathStep step =
        end == sim.creatures.position[slot] ? PathStep{} : operations_of(sim, slot).find_path(sim, slot, end, {});
    const Vec2 offset = walkable(sim, slot, end - sim.creatures.position[slot]);
    sim.creatures.set(slot, Flag::arrived, false);
    if (follow_step(sim, slot, step) || step.kind == PathStep::Kind::unknown) return;
    turn_to_walk(sim, slot, offset);
    sim.creatures.set(slot, Flag::arrived, walk_exactly(sim, slot, offset));
}

void flee(Simulation& sim, Slot slot, Vec2 to_target) {
    move(sim, slot, angle_of(or_ahead(sim, slot, walkable(sim, slot, Vec2{} - to_target))));
}

// A threatened creature tries eight directions, or only left and right in the side view, at growing distances, and
// walks towards the first spot that is open and safe.
void avoid(Simulation& sim, Slot slot, GroupId threats) {
    constexpr int half_tiles = 8, eighth_turn = 65536 / 8;
    if (!is_threatened(sim, slot, threats)) {
        if (is_threatened(sim, slot, threats, sim.creatures.desired_velocity[slot]))
            set_desired_velocity(sim, slot, {});
        return;
    }
    const CollisionMap map(sim, through_of(sim, slot));
    const Box body = sim.body_of(slot);
    for (int far = 1; far <= half_tiles; ++far) {
        for (const int eighths : {0, 4, 2, 6, 1, 3, 5, 7}) {
            if (sim.game->view == View::side && eighths % 4 != 0) continue;
            const Angle direction{static_cast<std::uint16_t>(eighths * eighth_turn)};
            const Vec2 offset = unit_vector(direction) * (Fixed(far * sim.game->tile_size) / 2);
            const bool is_open = map.has_shapes() && eighths % 2 != 0
                                     ? map.sweep_line(body, offset) == offset
                                     : map.sweep_x(body, offset.x) == offset.x &&
                                           map.sweep_y(body.moved({offset.x, 0}), offset.y) == offset.y;
            if (is_open && !is_threatened(sim, slot, threats, offset)) return move(sim, slot, direction);
        }
    }
}

void wander(Simulation& sim, Slot slot, Fixed range) {
    const Creatures& c = sim.creatures;
    const std::uint64_t bits = sim.draw(slot);
    const Vec2 homeward = to_point(sim.read(slot, VariableId::home)) - c.position[slot];
    Angle direction = c.heading[slot];
    if (c.has(slot, Flag::blocked) || bits % ticks_per_second == 0) {
        const bool turns_back = c.has(slot, Flag::blocked) && operations_of(sim, slot).walks_only_sideways;
        direction = turns_back ? direction.mirrored() : Angle{static_cast<std::uint16_t>(bits >> 32)};
    } else if (range != anywhere && length(homeward) > range) {
        direction = angle_of(homeward);
    }
    turn(sim, slot, direction);
    move(sim, slot, c.heading[slot]);
}

}  // namespace walking
}  // namespace bestiary::sim
