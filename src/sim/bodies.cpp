#include "sim/bodies.h"

#include <algorithm>

#include "sim/animation.h"
#include "sim/shapes.h"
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

// Follows the line in short steps, and stops at the first thing that it meets.
Vec2 fly(const Terrain& terrain, const Box& body, Vec2 move) {
    constexpr int step_pixels = 4;
    const bool straight = move.x == 0 || move.y == 0;
    const int steps = straight ? 1 : std::max(abs(move.x), abs(move.y)).floor() / step_pixels + 1;
    Vec2 moved;
    for (int step = 1; step <= steps; ++step) {
        const Vec2 wanted = share_of(move, whole_share * step / steps) - moved;
        const Vec2 fits = slide(terrain, body.moved(moved), wanted);
        if (fits.x != wanted.x) return moved + Vec2{fits.x, 0};
        moved = moved + fits;
        if (fits.y != wanted.y) break;
    }
    return moved;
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
    const bool slides = sim.kind_of(slot).slides;
    Vec2 moved = slides ? slide(terrain, body, move) : fly(terrain, body, move);

    drift = {moved.x == move.x ? drift.x : 0, moved.y == move.y ? drift.y + gravity : 0};
    const Vec2 slowed = towards({drift.x, gravity == 0 ? drift.y : 0}, {}, sim.kind_of(slot).drag);
    drift = {slowed.x, gravity == 0 ? slowed.y : drift.y};

    if (!slides) {
        c.set(slot, Flag::blocked, moved != move);
    } else if (moved != move && walk != Vec2{}) {
        if (gravity == 0) moved = round_corner(terrain, body, walk, moved);
        c.set(slot, Flag::blocked, taxi_length(moved) * 8 < taxi_length(walk) && (moved.x == 0 || moved.y == 0));
    }
    c.position[slot] = c.position[slot] + moved;
}

// By the shortest way that no wall blocks.
void push_out(Simulation& sim, const Terrain& terrain, Slot slot) {
    terrain.each_solid([&](Slot solid, const Box& other) {
        const Box body = sim.body_of(slot);
        if (solid == slot || sim.state_of(solid).solid != Solidity::yes || !overlaps(body, other)) return;
        std::optional<Vec2> best;
        for (const Vec2 way : {Vec2{other.x - body.right(), 0}, Vec2{other.right() - body.x, 0},
                               Vec2{0, other.y - body.bottom()}, Vec2{0, other.bottom() - body.y}}) {
            if ((!best || taxi_length(way) < taxi_length(*best)) && slide(terrain, body, way) == way) best = way;
        }
        sim.creatures.position[slot] = sim.creatures.position[slot] + best.value_or(Vec2{});
    });
}

// Its owner may ride too, and then goes first.
void ride(Simulation& sim, Slot slot, int depth) {
    Creatures& c = sim.creatures;
    const std::optional<Vec2>& seat = sim.kind_of(slot).rides;
    if (!seat || !c.owner[slot] || depth == limits::nesting) return;
    if (!c.alive(c.owner[slot]) || c.has(c.owner[slot].slot, Flag::leaving)) {
        c.requested[slot] = gone_state;
        return;
    }
    const Slot owner = c.owner[slot].slot;
    ride(sim, owner, depth + 1);
    c.position[slot] = c.position[owner] + turned(*seat, c.heading[owner]);
    if (!c.has(slot, Flag::aiming)) turn(sim, slot, c.heading[owner]);
}

}  // namespace

Fixed speed_of(const Simulation& sim, Slot slot) {
    const Number per_tick = Number::from_raw(sim.read(slot, VariableId::speed) / ticks_per_second);
    return std::clamp<Fixed>(per_tick.to_fixed() * sim.state_of(slot).pace, 0, fastest);
}

Fixed acceleration_of(const Simulation& sim, Slot slot) {
    const Number per_second = sim.number(slot, VariableId::acceleration);
    return per_second <= 0 ? Fixed() : std::max(per_tick_squared(per_second), Fixed::from_raw(1));
}

void place_body(Simulation& sim, Slot slot, Vec2 wanted) {
    const Kind& kind = sim.kind_of(slot);
    const Terrain terrain(sim, !kind.passes_walls);
    // Scenery stays where it is put, since a torch may hang on a wall. So does a shot, which would leap a thin one.
    const bool is_fixed = (kind.team == no_team && !kind.moves) || !kind.slides;
    const Vec2 inside = terrain.keep_inside(is_fixed ? Box{} : kind.body, wanted);
    sim.creatures.position[slot] = is_fixed ? inside : inside + terrain.way_out(kind.body.moved(inside));
    ride(sim, slot, limits::nesting - 1);
    sim.creatures.previous[slot] = sim.creatures.position[slot];
}

void move_bodies(Simulation& sim) {
    Creatures& c = sim.creatures;
    c.previous = c.position;
    for (std::size_t index = 1; index <= sim.game->package.creatures.size(); ++index) {
        const Kind& kind = sim.game->kinds[index];
        const Terrain terrain(sim, !kind.passes_walls);
        for (const Slot slot : sim.roster[index]) {
            if (!c.active(slot) || (kind.rides && c.owner[slot])) continue;
            if (!kind.slides && !terrain.is_clear(sim.body_of(slot))) {
                c.set(slot, Flag::blocked);
                continue;
            }
            move_body(sim, terrain, slot);
            if (kind.moves && kind.slides) push_out(sim, terrain, slot);
        }
    }
    for (std::size_t index = 1; index <= sim.game->package.creatures.size(); ++index) {
        if (!sim.game->kinds[index].rides) continue;
        for (const Slot slot : sim.roster[index]) ride(sim, slot, 0);
    }
}

}  // namespace bestiary
