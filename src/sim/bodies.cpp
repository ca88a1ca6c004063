#include "sim/bodies.h"

#include <algorithm>

#include "sim/terrain.h"

namespace bestiary {
namespace {

constexpr Fixed fastest = 2000;

Fixed per_tick_squared(Number per_second_squared) {
    return Number::from_raw(per_second_squared.raw / (ticks_per_second * ticks_per_second)).to_fixed();
}

Vec2 towards(Vec2 from, Vec2 to, Fixed by) { return length(to - from) <= by ? to : from + with_length(to - from, by); }

Fixed taxi_length(Vec2 vector) { return abs(vector.x) + abs(vector.y); }

Vec2 slide(const Terrain& terrain, const Box& body, Vec2 move) {
    const Fixed x = terrain.sweep_x(body, move.x);
    return {x, terrain.sweep_y(body.moved({x, 0}), move.y)};
}

// A walker that clips a corner by up to half its width steps round it. Without this, a chaser could see its target
// past the corner and yet push against the wall for ever.
Vec2 round_corner(const Terrain& terrain, const Box& body, Vec2 walk, Vec2 moved) {
    const bool horizontal = abs(walk.x) >= abs(walk.y);
    const Fixed forward = horizontal ? walk.x : walk.y, sideways = horizontal ? walk.y : walk.x;
    if ((horizontal ? moved.x : moved.y) != 0 || abs(sideways) * 2 > abs(forward)) return moved;
    const Fixed slip = horizontal ? terrain.slip_for_x(body, forward, body.height / 2)
                                  : terrain.slip_for_y(body, forward, body.width / 2);
    if (slip == 0) return moved;
    const Fixed step = std::clamp(slip, -abs(forward), abs(forward));
    if (step != slip) return horizontal ? Vec2{0, step} : Vec2{step, 0};
    // It enters the gap at once, or its own sideways motion could carry it out of line again.
    const Fixed onward = forward > 0 ? Fixed::from_raw(1) : Fixed::from_raw(-1);
    return horizontal ? Vec2{onward, step} : Vec2{step, onward};
}

void move_body(Simulation& sim, const Terrain& terrain, Slot slot) {
    Creatures& c = sim.creatures;
    const Fixed acceleration = acceleration_of(sim, slot);
    const Fixed gravity = per_tick_squared(sim.number(slot, VariableId::gravity));
    const bool landing = c.has(slot, Flag::landing);
    const Vec2 walk =
        acceleration == 0 || landing ? c.wish[slot] : towards(c.velocity[slot], c.wish[slot], acceleration);
    c.velocity[slot] = landing ? Vec2{} : walk;
    c.wish[slot] = {};
    c.set(slot, Flag::landing, false);
    c.set(slot, Flag::blocked, false);

    Vec2& drift = c.drift[slot];
    if (walk == Vec2{} && drift == Vec2{} && gravity == 0) return;
    drift = {std::clamp(drift.x, -fastest, fastest), std::clamp(drift.y, -fastest, fastest)};
    // Half of this tick's gravity makes the arc the true parabola.
    const Vec2 move = walk + drift + Vec2{0, gravity / 2};
    const Box body = sim.body_of(slot);
    Vec2 moved = slide(terrain, body, move);

    drift = {moved.x == move.x ? drift.x : 0, moved.y == move.y ? drift.y + gravity : 0};
    const Vec2 slowed = towards({drift.x, gravity == 0 ? drift.y : 0}, {}, sim.kind_of(slot).drag);
    drift = {slowed.x, gravity == 0 ? slowed.y : drift.y};

    if (moved != move && walk != Vec2{}) {
        if (gravity == 0) moved = round_corner(terrain, body, walk, moved);
        c.set(slot, Flag::blocked, taxi_length(moved) * 8 < taxi_length(walk) && (moved.x == 0 || moved.y == 0));
    }
    c.position[slot] = c.position[slot] + moved;
}

}  // namespace

Fixed speed_of(const Simulation& sim, Slot slot) {
    const Number per_tick = Number::from_raw(sim.read(slot, VariableId::speed) / ticks_per_second);
    return std::clamp<Fixed>(per_tick.to_fixed(), 0, fastest);
}

Fixed acceleration_of(const Simulation& sim, Slot slot) {
    const Number per_second = sim.number(slot, VariableId::acceleration);
    return per_second <= 0 ? Fixed() : std::max(per_tick_squared(per_second), Fixed::from_raw(1));
}

void move_bodies(Simulation& sim) {
    const Terrain terrain(sim);
    sim.creatures.previous = sim.creatures.position;
    sim.for_each([&](Slot slot) {
        if (sim.creatures.active(slot)) move_body(sim, terrain, slot);
    });
}

}  // namespace bestiary
