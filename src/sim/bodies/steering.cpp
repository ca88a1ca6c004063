#include "sim/bodies/steering.h"

#include <algorithm>

#include "sim/bodies/bodies.h"
#include "sim/bodies/crowd/chasers.h"
#include "sim/bodies/walking.h"
#include "sim/collision/collision_map.h"
#include "sim/systems/animation.h"

namespace bestiary::sim {
namespace {

bool has_target(const Simulation& sim, Slot slot) { return sim.creatures.alive(sim.creatures.target[slot]); }

Vec2 offset_to_target(const Simulation& sim, Slot slot) {
    const Creatures& c = sim.creatures;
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

void chase(Simulation& sim, Slot slot) {
    sim.creatures.set(slot, Flag::arrived, false);
    if (has_target(sim, slot)) operations_of(sim, slot).chase(sim, slot, offset_to_target(sim, slot));
}

void chase(Simulation& sim, Slot slot, Fixed stand_off) {
    sim.creatures.set(slot, Flag::arrived, false);
    if (!has_target(sim, slot)) return;
    operations_of(sim, slot).keep_distance(sim, slot, offset_to_target(sim, slot), 0, std::max<Fixed>(stand_off, 0));
}

void chase(Simulation& sim, const Batch& batch) {
    if (batch.empty()) return;
    if (operations_of(sim, batch[0].self).walks_freely) return chase_together(sim, batch);
    for (const Lane& lane : batch) chase(sim, lane.self);
}

void keep_distance(Simulation& sim, Slot slot, Fixed near, Fixed far) {
    sim.creatures.set(slot, Flag::arrived, false);
    if (!has_target(sim, slot)) return;
    // The creature stops a little inside the range, so that it starts to move exactly when the target leaves the range.
    const Fixed inner = std::min(near, far), outer = std::max(near, far);
    const Fixed margin = std::min(distance_tolerance, (outer - inner) / 2);
    operations_of(sim, slot).keep_distance(sim, slot, offset_to_target(sim, slot), inner + margin, outer - margin);
}

void flee(Simulation& sim, Slot slot) {
    if (has_target(sim, slot)) operations_of(sim, slot).flee(sim, slot, offset_to_target(sim, slot));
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
