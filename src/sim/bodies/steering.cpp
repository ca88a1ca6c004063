#include "sim/bodies/steering.h"

#include <algorithm>

#include "sim/bodies/bodies.h"
#include "sim/bodies/walking.h"
#include "sim/navigation/pathfinding.h"
#include "sim/systems/animation.h"

namespace bestiary::sim {
namespace {

std::optional<Vec2> offset_to_target(const Simulation& sim, Slot slot) {
    const Creatures& c = sim.creatures;
    if (!c.alive(c.target[slot])) return std::nullopt;
    return c.position[c.target[slot].slot] - c.position[slot];
}

}  // namespace

Fixed axis_value(const PlayerInput& input, Action less, Action more, Axis axis) {
    const int buttons = int{is_down(input, more)} - int{is_down(input, less)};
    return std::clamp<Fixed>(Fixed(buttons) + Fixed(input.axis(axis)) / PlayerInput::axis_full, -1, 1);
}

Vec2 pointing_of(const Simulation& sim, Slot slot) {
    const PlayerInput& input = sim.input_of(slot);
    const Fixed down = axis_value(input, Action::up, Action::down, Axis::move_y);
    if (sim.game->view != View::first_person)
        return {axis_value(input, Action::left, Action::right, Axis::move_x), down};
    const Vec2 ahead = unit_vector(sim.creatures.heading[slot]);
    return perpendicular(ahead) * axis_value(input, Action::strafe_left, Action::strafe_right, Axis::move_x) -
           ahead * down;
}

Vec2 steering_of(const Simulation& sim, Slot slot) {
    Vec2 offset = walking::walkable(sim, slot, pointing_of(sim, slot));
    // In the isometric view, a direction on the screen is 45° from the same direction on the ground.
    if (sim.game->view == View::isometric) offset = Vec2{offset.y + offset.x, offset.y - offset.x} * 0.7071;
    return length(offset) > 1 ? with_length(offset, 1) : offset;
}

const std::vector<Vec2>* patrol_route_of(const Simulation& sim, Slot slot) {
    const std::vector<std::vector<Vec2>>& routes = sim.level().routes;
    // Routes count from 1. The value 0, which means none, wraps round to a huge index.
    const std::uint64_t index = static_cast<std::uint64_t>(sim.read(slot, VariableId::route) / Number::one) - 1;
    return index < routes.size() ? &routes[static_cast<std::size_t>(index)] : nullptr;
}

std::size_t next_waypoint_of(const Simulation& sim, Slot slot, const std::vector<Vec2>& route) {
    const auto index = static_cast<std::uint64_t>(sim.read(slot, VariableId::waypoint) / Number::one);
    return static_cast<std::size_t>(index % route.size());
}

void patrol(Simulation& sim, Slot slot) {
    const Creatures& c = sim.creatures;
    const BodyOperations& body = operations_of(sim, slot);
    const std::vector<Vec2>* const found = patrol_route_of(sim, slot);
    if (found == nullptr) return;
    const std::vector<Vec2>& route = *found;
    std::size_t index = next_waypoint_of(sim, slot, route);
    const auto goal = [&] {
        const bool falls =
            sim.read(slot, VariableId::gravity) != 0 && !body.walks_only_sideways && !sim.game->has_height;
        return CollisionMap(sim).keep_inside(sim.kind_of(slot).physics.box,
                                             {route[index].x, falls ? c.position[slot].y : route[index].y});
    };
    const bool is_there = body.walks_freely ? c.position[slot] == goal() : c.has(slot, Flag::arrived);
    if (is_there || c.has(slot, Flag::blocked)) index = (index + 1) % route.size();
    sim.write(slot, VariableId::waypoint, static_cast<Value>(index) * Number::one);
    body.move_to(sim, slot, goal());
}

void chase(Simulation& sim, Slot slot, std::optional<Fixed> stand_off) {
    const std::optional<Vec2> to_target = offset_to_target(sim, slot);
    sim.creatures.set(slot, Flag::arrived, false);
    if (!to_target) return;
    const BodyOperations& body = operations_of(sim, slot);
    stand_off ? body.keep_distance(sim, slot, *to_target, 0, std::max<Fixed>(*stand_off, 0))
              : body.chase(sim, slot, *to_target);
}

void chase(Simulation& sim, const Batch& batch) {
    if (batch.empty()) return;
    Creatures& c = sim.creatures;
    const Slot first = batch[0].self;
    const Kind& kind = sim.kind_of(first);
    if (!operations_of(kind).walks_freely) {
        for (const Lane& lane : batch) chase(sim, lane.self, std::nullopt);
        return;
    }
    const CreatureId target = c.target[first];
    const FlowFollower follower(sim, first);
    const bool is_steady = kind.is_constant(VariableId::speed);
    const StateId state = c.state[first];
    const Fixed usual_speed = speed_of(sim, first);
    if (!is_steady) {
        const VariableReader speed = sim.reader(kind, VariableId::speed);
        for (const Lane& lane : batch) speed.prefetch(lane.self);
    }
    // The first loop only reads the directions, so that the cache misses of many creatures overlap.
    std::array<CellDirection, Batch::capacity> directions;
    std::transform(batch.begin(), batch.end(), directions.begin(),
                   [follower, positions = c.position.data()](const Lane& lane) {
                       return follower.direction_at(positions[lane.self]);
                   });
    if (!sim.game->solid_kinds.empty()) {
        for (std::size_t i = 0; i < batch.size(); ++i) {
            if (c.has(batch[i].self, Flag::needs_fine_grid) != c.has(first, Flag::needs_fine_grid)) directions[i] = {};
        }
    }
    const auto speed = [&](Slot slot) {
        return is_steady && c.state[slot] == state ? usual_speed : speed_of(sim, slot);
    };
    // Those who follow the field are most of a crowd, so their loop leaves all else for later.
    std::array<std::uint8_t, Batch::capacity> others, turners;
    std::size_t other_count = 0, turner_count = 0;
    const CreatureId* const targets = c.target.data();
    const Angle* const headings = c.heading.data();
    std::uint16_t* const flags = c.flags.data();
    PathRequest* const requests = c.path_request.data();
    Vec2* const desired = c.desired_velocity.data();
    const FlowFieldId field = follower.field();
    for (std::size_t i = 0, size = batch.size(); i < size; ++i) {
        const Slot slot = batch[i].self;
        const CellDirection direction = directions[i];
        if (direction.need == PathRequest::Of::nothing || targets[slot].serial != target.serial) [[unlikely]] {
            others[other_count++] = static_cast<std::uint8_t>(i);
            continue;
        }
        requests[slot] = {direction.need, field};
        flags[slot] &= static_cast<std::uint16_t>(~(bit(Flag::arrived) | bit(Flag::arriving)));
        desired[slot] = walking::velocity_along(direction.heading, speed(slot));
        turners[turner_count] = static_cast<std::uint8_t>(i);
        turner_count += headings[slot] != walking::angle_along(direction.heading) ? 1 : 0;
    }
    for (const std::size_t i : std::span(turners).first(turner_count))
        turn(sim, batch[i].self, walking::angle_along(directions[i].heading));
    const VariableReader acceleration = sim.reader(kind, VariableId::acceleration);
    for (const std::size_t i : std::span(others).first(other_count)) {
        const Slot slot = batch[i].self;
        if (directions[i] == straight_to_goal && targets[slot].serial == target.serial) {
            const Vec2 to_target = c.position[target.slot] - c.position[slot];
            if (!touches_target(sim, slot, to_target)) {
                requests[slot] = {PathRequest::Of::near, field};
                c.set(slot, Flag::arrived, false);
                walking::head_straight(sim, slot, to_target, speed(slot), acceleration_from(acceleration(slot)));
                continue;
            }
        }
        chase(sim, slot, std::nullopt);
    }
}

void keep_distance(Simulation& sim, Slot slot, Fixed near, Fixed far) {
    const std::optional<Vec2> offset = offset_to_target(sim, slot);
    sim.creatures.set(slot, Flag::arrived, false);
    if (!offset) return;
    // The creature stops a little inside the range, so that it starts to move exactly when the target leaves the range.
    const Fixed inner = std::min(near, far), outer = std::max(near, far);
    const Fixed margin = std::min(distance_tolerance, (outer - inner) / 2);
    operations_of(sim, slot).keep_distance(sim, slot, *offset, inner + margin, outer - margin);
}

void flee(Simulation& sim, Slot slot) {
    if (const std::optional<Vec2> to_target = offset_to_target(sim, slot))
        operations_of(sim, slot).flee(sim, slot, *to_target);
}

void face(Simulation& sim, Slot slot, Vec2 point) {
    turn(sim, slot, point - sim.creatures.position[slot]);
    sim.creatures.set(slot, Flag::aiming);
}

void push(Simulation& sim, Slot slot, Number x, Number y) {
    Vec2& drift = sim.creatures.drift[slot];
    drift = drift + Vec2{(x / ticks_per_second).to_fixed(), (y / ticks_per_second).to_fixed()};
}

}  // namespace bestiary::sim
