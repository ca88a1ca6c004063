#include "sim/bodies/steering.h"

#include <algorithm>

#include "core/roots.h"
#include "sim/bodies/bodies.h"
#include "sim/bodies/grid/grid_bodies.h"
#include "sim/bodies/grid/grid_steering.h"
#include "sim/bodies/platformer/platformers.h"
#include "sim/collision/terrain.h"
#include "sim/navigation/pathfinding.h"
#include "sim/navigation/platformer/pilot.h"
#include "sim/systems/animation.h"
#include "sim/systems/combat.h"
#include "sim/systems/first_person.h"

namespace bestiary::sim {
namespace {

// How far a target may sway before one that stands at its distance stirs.
constexpr Fixed sway = 2;

void set_desired_velocity(Simulation& sim, Slot slot, Vec2 velocity, bool lands = false) {
    sim.creatures.desired_velocity[slot] = velocity;
    sim.creatures.set(slot, Flag::landing, lands);
}

bool is_platformer(const Simulation& sim, Slot slot) { return sim.kind_of(slot).is_platformer(); }

bool is_on_grid(const Simulation& sim, Slot slot) { return sim.kind_of(slot).is_grid_body(); }

// The part of a way that it can walk.
Vec2 walkable(const Simulation& sim, Slot slot, Vec2 way) { return is_platformer(sim, slot) ? Vec2{way.x, 0} : way; }

PathStep leg_to(Simulation& sim, Slot slot, Vec2 goal, CreatureId target) {
    return (is_platformer(sim, slot) ? find_platformer_path : find_path)(sim, slot, goal, target);
}

// Walks `way`, braking in time and never past its end. True if this tick's step finishes it.
bool walk_exactly(Simulation& sim, Slot slot, Vec2 way) {
    const Fixed distance = length(way), acceleration = acceleration_of(sim, slot);
    const Fixed now = acceleration == 0 ? Fixed() : length(sim.creatures.velocity[slot]);
    Fixed speed = speed_of(sim, slot);
    if (distance <= (acceleration == 0 ? speed : std::min(speed, now + acceleration))) {
        set_desired_velocity(sim, slot, way, true);
        return true;
    }
    if (acceleration != 0 && std::int64_t{now.raw} * now.raw / 2 > std::int64_t{acceleration.raw} * distance.raw) {
        speed = std::min(speed, std::max(now - acceleration, acceleration));
    }
    set_desired_velocity(sim, slot, with_length(way, speed));
    return false;
}

// From the creature to its target.
std::optional<Vec2> way_to_target(const Simulation& sim, Slot slot) {
    const Creatures& c = sim.creatures;
    if (!c.alive(c.target[slot])) return std::nullopt;
    return c.position[c.target[slot].slot] - c.position[slot];
}

// With both on one spot, the target counts as straight ahead.
Vec2 or_ahead(const Simulation& sim, Slot slot, Vec2 way) {
    return way == Vec2{} ? unit_vector(sim.creatures.heading[slot]) : way;
}

// Walks until the target is from `near` to `far` away, then stands until it is `sway` outside that.
void hold_between(Simulation& sim, Slot slot, Vec2 way, Fixed near, Fixed far) {
    Creatures& c = sim.creatures;
    const Fixed distance = length(way);
    const Fixed excess = distance - std::clamp(distance, near, far);
    const bool stands = abs(excess) <= (c.has(slot, Flag::closing) ? Fixed() : sway);
    if (stands) set_desired_velocity(sim, slot, {});
    const bool arrived = stands || walk_exactly(sim, slot, with_length(or_ahead(sim, slot, way), excess));
    c.set(slot, Flag::arrived, arrived);
    c.set(slot, Flag::closing, !arrived);
}

const std::array<Vec2, 256> compass = [] {
    std::array<Vec2, 256> ways;
    for (std::size_t i = 0; i < ways.size(); ++i) ways[i] = unit_vector({static_cast<std::uint16_t>(i << 8)});
    return ways;
}();

// `heading` is in 1/256 of a turn.
inline void walk_along(Simulation& sim, Slot slot, int heading, Fixed speed) {
    const Angle angle{static_cast<std::uint16_t>(heading << 8)};
    if (angle != sim.creatures.heading[slot]) turn(sim, slot, angle);
    const Vec2 way = compass[static_cast<std::size_t>(heading)];
    const auto part = [&](Fixed share) { return unchecked(std::int64_t{share.raw} * speed.raw / Fixed::one); };
    set_desired_velocity(sim, slot, {part(way.x), part(way.y)});
}

// The last crumb of a walk is too short to have a direction worth showing.
void turn_to_walk(Simulation& sim, Slot slot, Vec2 way) {
    if (std::max(abs(way.x), abs(way.y)) >= 0.5) turn(sim, slot, way);
}

// Walks this tick's part of a way that is not straight. False if it is straight, or not yet known.
bool walk_round(Simulation& sim, Slot slot, const PathStep& leg) {
    const Vec2 way = leg.point - sim.creatures.position[slot];
    switch (leg.kind) {
        case PathStep::Kind::along: walk_along(sim, slot, leg.heading, speed_of(sim, slot)); return true;
        case PathStep::Kind::through:
            turn_to_walk(sim, slot, way);
            set_desired_velocity(sim, slot,
                                 length(way) <= speed_of(sim, slot) ? way : with_length(way, speed_of(sim, slot)));
            return true;
        case PathStep::Kind::up_to:
            turn_to_walk(sim, slot, way);
            sim.creatures.set(slot, Flag::at_dead_end, walk_exactly(sim, slot, way));
            return true;
        case PathStep::Kind::onto:
            turn_to_walk(sim, slot, way);
            walk_exactly(sim, slot, way);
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

// False if its way to the target is straight. Until the way is known, that is the best guess.
bool walk_round_to_target(Simulation& sim, Slot slot) {
    const CreatureId target = sim.creatures.target[slot];
    return walk_round(sim, slot, leg_to(sim, slot, sim.creatures.position[target.slot], target));
}

// To stand at a distance behind a wall would be of no use.
bool is_within(const Simulation& sim, Slot slot, Vec2 way, Fixed range) {
    return std::max(abs(way.x), abs(way.y)) <= range && length(way) <= range &&
           Terrain(sim, sim.kind_of(slot).physics.through)
               .in_sight(sim.body_of(slot).centre(), sim.body_of(sim.creatures.target[slot].slot).centre());
}

// A line of sight that only grazes a corner is none for a shot.
bool has_room_to_shoot(const Simulation& sim, Slot slot, Vec2 way) {
    const CreatureId target = sim.creatures.target[slot];
    const Box &own = sim.kind_of(slot).physics.box, &other = sim.kind_of(target.slot).physics.box;
    const Fixed side = std::min({own.width, own.height, other.width, other.height}) / 2;
    const Vec2 from = sim.body_of(slot).centre();
    return Terrain(sim, sim.kind_of(slot).physics.through)
        .is_clear_way({from.x - side / 2, from.y - side / 2, side, side}, way + other.centre() - own.centre(), target);
}

// A jump of its target's changes nothing: it goes by where that last stood.
void approach_on_foot(Simulation& sim, Slot slot, Vec2 way, Fixed near, Fixed far) {
    Creatures& c = sim.creatures;
    PlatformerState& feet = sim.platformer_states[slot];
    if (const PlatformerState* other = platformer_state_of(sim, c.target[slot].slot))
        way.y = other->motion.ledge.y - c.position[slot].y;
    // On a ladder it can keep no distance, so it climbs until it is level.
    const bool climbs = feet.motion.footing == Footing::ladder;
    const bool stands = feet.motion.footing != Footing::air && !feet.is_leaping() && (!climbs || abs(way.y) <= sway);
    const bool is_near = stands && is_within(sim, slot, way, far + (c.has(slot, Flag::closing) ? Fixed() : sway));
    if (!is_near && walk_round_to_target(sim, slot)) return c.set(slot, Flag::closing);
    turn(sim, slot, way);
    if (climbs) return c.set(slot, Flag::arrived);
    const auto across = [&](Fixed distance) { return root_of_product(distance - way.y, distance + way.y); };
    hold_between(sim, slot, {way.x, 0}, across(near), across(far));
}

// It goes by where its present step will leave it, or it would always take one too many.
void approach_on_grid(Simulation& sim, Slot slot, Fixed near, Fixed far) {
    Creatures& c = sim.creatures;
    const Vec2 there = c.position[c.target[slot].slot], way = there - step_end(sim, slot);
    if (!is_within(sim, slot, way, far + sway)) return on_grid::walk_to(sim, slot, there, c.target[slot]);
    // Between two tiles there may be no distance that is right.
    const bool backs_off = length(way) < near - sway && length(way) + sim.game->tile_size <= far + sway;
    c.grid_states[slot].next = GridDirection::none;
    if ((backs_off && on_grid::walk_away(sim, slot, there)) || c.grid_states[slot].course != GridDirection::none)
        return;
    turn(sim, slot, way);
    c.set(slot, Flag::arrived);
}

void approach_between(Simulation& sim, Slot slot, Vec2 way, Fixed near, Fixed far) {
    if (is_on_grid(sim, slot)) return approach_on_grid(sim, slot, near, far);
    if (is_platformer(sim, slot)) return approach_on_foot(sim, slot, way, near, far);
    Creatures& c = sim.creatures;
    const bool is_near = is_within(sim, slot, way, far + sway) && has_room_to_shoot(sim, slot, way);
    if (!is_near && walk_round_to_target(sim, slot)) return c.set(slot, Flag::closing);
    turn(sim, slot, way);
    if (!is_near && c.path_request[slot].is_waiting() && length(way) <= far + sway + speed_of(sim, slot)) return;
    hold_between(sim, slot, way, near, far);
}

// One who hops on the spot is still there to a platformer, which would otherwise walk in under it.
bool is_touching(const Simulation& sim, Slot slot, Slot target, Vec2 way) {
    const Kind &kind = sim.kind_of(slot), &other = sim.kind_of(target);
    if (kind.is_platformer() && other.is_platformer() && sim.platformer_states[slot].motion.footing == Footing::ground)
        way.y = sim.platformer_states[target].motion.ledge.y - sim.creatures.position[slot].y;
    return std::max(abs(way.x), abs(way.y)) < kind.physics.extent + other.physics.extent &&
           overlaps(kind.physics.box, other.physics.box.moved(way));
}

}  // namespace

Fixed push_of(const PlayerInput& input, Action less, Action more, Axis axis) {
    const int buttons = int{is_down(input, more)} - int{is_down(input, less)};
    return std::clamp<Fixed>(Fixed(buttons) + Fixed(input.axis(axis)) / PlayerInput::axis_full, -1, 1);
}

Vec2 pointing_of(const Simulation& sim, Slot slot) {
    const PlayerInput& input = sim.input_of(slot);
    const Fixed down = push_of(input, Action::up, Action::down, Axis::move_y);
    if (sim.game->view != View::first_person) return {push_of(input, Action::left, Action::right, Axis::move_x), down};
    const Vec2 ahead = unit_vector(sim.creatures.heading[slot]);
    return Vec2{-ahead.y, ahead.x} * push_of(input, Action::strafe_left, Action::strafe_right, Axis::move_x) -
           ahead * down;
}

Vec2 steering_of(const Simulation& sim, Slot slot) {
    Vec2 way = walkable(sim, slot, pointing_of(sim, slot));
    if (sim.game->view == View::isometric) way = Vec2{way.y + way.x, way.y - way.x} * 0.7071;
    return length(way) > 1 ? with_length(way, 1) : way;
}

void steer(Simulation& sim, Slot slot) {
    if (is_platformer(sim, slot)) return steer_platformer(sim, slot);
    if (is_on_grid(sim, slot)) return on_grid::steer(sim, slot, pointing_of(sim, slot));
    const Vec2 way = steering_of(sim, slot);
    if (way == Vec2{}) return;
    if (!is_looked_through(sim, slot)) turn(sim, slot, way);
    set_desired_velocity(sim, slot, way * speed_of(sim, slot));
}

void move(Simulation& sim, Slot slot, Angle direction) {
    if (is_on_grid(sim, slot)) return on_grid::move(sim, slot, direction);
    turn(sim, slot, direction);
    set_desired_velocity(sim, slot, unit_vector(direction) * speed_of(sim, slot));
}

void move_to(Simulation& sim, Slot slot, Vec2 point) {
    if (is_on_grid(sim, slot)) return on_grid::walk_to(sim, slot, point, {});
    const Vec2 end = Terrain(sim).keep_inside(sim.kind_of(slot).physics.box, point);
    const PathStep leg = end == sim.creatures.position[slot] ? PathStep{} : leg_to(sim, slot, end, {});
    const Vec2 way = walkable(sim, slot, end - sim.creatures.position[slot]);
    sim.creatures.set(slot, Flag::arrived, false);
    if (walk_round(sim, slot, leg) || leg.kind == PathStep::Kind::unknown) return;
    turn_to_walk(sim, slot, way);
    sim.creatures.set(slot, Flag::arrived, walk_exactly(sim, slot, way));
}

void patrol(Simulation& sim, Slot slot) {
    const Creatures& c = sim.creatures;
    const std::vector<std::vector<Vec2>>& routes = sim.level().routes;
    const auto whole = [&](VariableId id) { return static_cast<std::uint64_t>(sim.read(slot, id) / Number::one); };
    if (whole(VariableId::route) - 1 >= routes.size()) return;
    const std::vector<Vec2>& route = routes[static_cast<std::size_t>(whole(VariableId::route) - 1)];
    auto index = static_cast<std::size_t>(whole(VariableId::waypoint) % route.size());
    const auto goal = [&] {
        const bool falls = sim.read(slot, VariableId::gravity) != 0 && !is_platformer(sim, slot);
        return Terrain(sim).keep_inside(sim.kind_of(slot).physics.box,
                                        {route[index].x, falls ? c.position[slot].y : route[index].y});
    };
    const bool is_there =
        is_platformer(sim, slot) || is_on_grid(sim, slot) ? c.has(slot, Flag::arrived) : c.position[slot] == goal();
    if (is_there || c.has(slot, Flag::blocked)) index = (index + 1) % route.size();
    sim.write(slot, VariableId::waypoint, static_cast<Value>(index) * Number::one);
    move_to(sim, slot, goal());
}

void chase(Simulation& sim, Slot slot, std::optional<Fixed> stand_off) {
    Creatures& c = sim.creatures;
    const std::optional<Vec2> way = way_to_target(sim, slot);
    c.set(slot, Flag::arrived, false);
    if (!way) return;
    if (stand_off) return approach_between(sim, slot, *way, 0, std::max<Fixed>(*stand_off, 0));
    const Slot target = c.target[slot].slot;
    const bool touches = is_touching(sim, slot, target, *way);
    if (!touches && is_on_grid(sim, slot)) return on_grid::walk_to(sim, slot, c.position[target], c.target[slot]);
    if (!touches && walk_round_to_target(sim, slot)) return;
    turn(sim, slot, *way);
    if (touches) {
        c.set(slot, Flag::arrived);
    } else {
        walk_exactly(sim, slot, walkable(sim, slot, *way));
    }
}

void chase(Simulation& sim, const Batch& batch) {
    if (batch.empty()) return;
    Creatures& c = sim.creatures;
    const Slot first = batch[0].self;
    const Kind& kind = sim.kind_of(first);
    if (kind.is_platformer() || kind.is_grid_body()) {
        for (const Lane& lane : batch) chase(sim, lane.self, std::nullopt);
        return;
    }
    const CreatureId target = c.target[first];
    const FlowFollower stream(sim, kind, target);
    const bool is_steady = kind.is_constant(VariableId::speed);
    const StateId state = c.state[first];
    const Fixed usual_speed = speed_of(sim, first);
    if (!is_steady) {
        const Reader speed = sim.reader(kind, VariableId::speed);
        for (const Lane& lane : batch) speed.prefetch(lane.self);
    }
    // The first loop only fetches, so that the waits for many creatures' signs overlap.
    std::array<CellDirection, Batch::capacity> signs;
    std::transform(
        batch.begin(), batch.end(), signs.begin(),
        [stream, positions = c.position.data()](const Lane& lane) { return stream.sign_at(positions[lane.self]); });
    const CellDirection* next = signs.data();
    for (const Lane& lane : batch) {
        const Slot slot = lane.self;
        const CellDirection sign = *next++;
        if (sign.need == PathRequest::Of::nothing || c.target[slot].serial != target.serial) {
            chase(sim, slot, std::nullopt);
            continue;
        }
        c.path_request[slot] = {sign.need, stream.field()};
        c.set(slot, Flag::arrived, false);
        walk_along(sim, slot, sign.heading, is_steady && c.state[slot] == state ? usual_speed : speed_of(sim, slot));
    }
}

void keep_distance(Simulation& sim, Slot slot, Fixed near, Fixed far) {
    const std::optional<Vec2> way = way_to_target(sim, slot);
    sim.creatures.set(slot, Flag::arrived, false);
    if (!way) return;
    // It stops a little inside the range, so that it stirs exactly when the target leaves the range.
    const Fixed least = std::min(near, far), most = std::max(near, far);
    const Fixed margin = std::min(sway, (most - least) / 2);
    approach_between(sim, slot, *way, least + margin, most - margin);
}

void flee(Simulation& sim, Slot slot) {
    const std::optional<Vec2> way = way_to_target(sim, slot);
    if (way && is_on_grid(sim, slot)) {
        sim.creatures.set(slot, Flag::at_dead_end, !on_grid::walk_away(sim, slot, sim.creatures.position[slot] + *way));
    } else if (way) {
        move(sim, slot, angle_of(or_ahead(sim, slot, walkable(sim, slot, Vec2{} - *way))));
    }
}

void face(Simulation& sim, Slot slot, Vec2 point) {
    turn(sim, slot, point - sim.creatures.position[slot]);
    sim.creatures.set(slot, Flag::aiming);
}

void push(Simulation& sim, Slot slot, Number x, Number y) {
    Vec2& drift = sim.creatures.drift[slot];
    drift = drift + Vec2{(x / ticks_per_second).to_fixed(), (y / ticks_per_second).to_fixed()};
}

void avoid(Simulation& sim, Slot slot, GroupId group) {
    if (is_on_grid(sim, slot)) return on_grid::avoid(sim, slot, group);
    constexpr int half_tiles = 8, eighth_turn = 65536 / 8;
    if (!is_threatened(sim, slot, group)) {
        if (is_threatened(sim, slot, group, sim.creatures.desired_velocity[slot])) set_desired_velocity(sim, slot, {});
        return;
    }
    const Terrain terrain(sim, sim.kind_of(slot).physics.through);
    const Box body = sim.body_of(slot);
    for (int far = 1; far <= half_tiles; ++far) {
        for (const int eighths : {0, 4, 2, 6, 1, 3, 5, 7}) {
            if (sim.game->view == View::side && eighths % 4 != 0) continue;
            const Angle direction{static_cast<std::uint16_t>(eighths * eighth_turn)};
            const Vec2 way = unit_vector(direction) * (Fixed(far * sim.game->tile_size) / 2);
            const bool is_open =
                terrain.sweep_x(body, way.x) == way.x && terrain.sweep_y(body.moved({way.x, 0}), way.y) == way.y;
            if (is_open && !is_threatened(sim, slot, group, way)) return move(sim, slot, direction);
        }
    }
}

void wander(Simulation& sim, Slot slot, std::optional<Fixed> range) {
    if (is_on_grid(sim, slot)) return on_grid::wander(sim, slot, range);
    const Creatures& c = sim.creatures;
    const std::uint64_t bits = sim.draw(slot);
    const Vec2 homeward = to_point(sim.read(slot, VariableId::home)) - c.position[slot];
    Angle direction = c.heading[slot];
    if (c.has(slot, Flag::blocked) || bits % ticks_per_second == 0) {
        const bool turns_back = c.has(slot, Flag::blocked) && is_platformer(sim, slot);
        direction = turns_back ? direction.mirrored() : Angle{static_cast<std::uint16_t>(bits >> 32)};
    } else if (range && length(homeward) > *range) {
        direction = angle_of(homeward);
    }
    turn(sim, slot, direction);
    move(sim, slot, c.heading[slot]);
}

}  // namespace bestiary::sim
