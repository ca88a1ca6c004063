// How a grid body carries out the actions that walk. Each chooses the step that follows the one being taken.
#include <algorithm>
#include <array>
#include <bitset>

#include "sim/bodies/bodies.h"
#include "sim/bodies/grid/grid_bodies.h"
#include "sim/bodies/steering.h"
#include "sim/bodies/walking.h"
#include "sim/collision/geometry.h"
#include "sim/navigation/hierarchy/coarse_paths.h"
#include "sim/navigation/pathfinding.h"
#include "sim/state/keys.h"
#include "sim/systems/animation.h"
#include "sim/systems/combat.h"
#include "sim/systems/first_person.h"

namespace bestiary::sim::on_grid {
namespace {

using enum GridDirection;

constexpr std::array quarters{right, down, left, up};

// Whether the body must choose its next step in this tick.
bool is_choosing(const Simulation& sim, Slot slot) {
    const Fixed speed = speed_of(sim, slot);
    if (sim.creatures.grid_states[slot].course != none && rest_of_step(sim, slot) > speed) return false;
    return length(step_end(sim, slot) - sim.creatures.position[slot]) <= speed;
}

// Splits an offset into its horizontal and vertical directions, the longer first. Either may be none.
std::array<GridDirection, 2> parts_of(Vec2 direction) {
    const GridDirection across = direction.x == 0 ? none : direction.x > 0 ? right : left;
    const GridDirection along = direction.y == 0 ? none : direction.y > 0 ? down : up;
    return abs(direction.x) >= abs(direction.y) ? std::array{across, along} : std::array{along, across};
}

// Returns the first of two directions that is open. If neither is, it returns the first, which the body turns to face.
GridDirection first_open(const Simulation& sim, Slot slot, const std::array<GridDirection, 2>& directions) {
    const Vec2 from = step_end(sim, slot);
    return !can_step(sim, slot, from, directions[0]) && can_step(sim, slot, from, directions[1]) ? directions[1]
                                                                                                 : directions[0];
}

void turn_back(Simulation& sim, Slot slot) {
    GridDirection& course = sim.creatures.grid_states[slot].course;
    course = turned(course, 2);
    if (!is_first_person_player(sim, slot)) turn(sim, slot, angle_of(course));
}

// Whether the player pressed a turn just too late, so that the body should go back for it. It does not if the next tile
// has the same turn, or if the present step is what was pressed last.
bool is_late_for(const Simulation& sim, Slot slot, GridDirection direction) {
    const GridDirection course = sim.creatures.grid_states[slot].course;
    const Vec2 end = step_end(sim, slot), start = end - unit_vector(course) * sim.game->tile_size;
    return is_across(direction, course) && sim.creatures.grid_states[slot].latest != course &&
           length(sim.creatures.position[slot] - start) <= body_setting(sim, slot, &BodySettings::late_turn) &&
           can_step(sim, slot, start, direction) && !can_step(sim, slot, end, direction);
}

// Returns the direction that was pressed in this tick. Of two, it prefers the one that turns.
GridDirection newly_pressed(const Simulation& sim, Slot slot) {
    constexpr std::array actions{Action::right, Action::down, Action::left, Action::up};
    GridDirection found = none;
    for (std::size_t i = 0; i < quarters.size() && !is_first_person_player(sim, slot); ++i) {
        if (is_pressed(sim.input_of(slot), actions[i]) && !is_across(found, sim.creatures.grid_states[slot].course))
            found = quarters[i];
    }
    return found;
}

// Returns the first step of the shortest path to a tile that is not threatened, found by a breadth-first search. It
// returns `none` if there is no such tile within `reach` tiles.
GridDirection step_to_safety(const Simulation& sim, Slot slot, GroupId group) {
    constexpr int reach = 8, width = 2 * reach + 1;
    struct Reached {
        Point offset;
        GridDirection first;
    };
    std::array<Reached, std::size_t{width} * width> found{};
    std::bitset<std::size_t{width} * width> seen;
    const auto index_of = [](Point offset) {
        return static_cast<std::size_t>(offset.y + reach) * width + (offset.x + reach);
    };
    seen[index_of({})] = true;
    const Vec2 start = step_end(sim, slot);
    for (std::size_t next = 0, count = 1; next < count; ++next) {
        const auto [offset, first] = found[next];
        const Vec2 at = start + Vec2{offset.x, offset.y} * sim.game->tile_size;
        if (next > 0 && !is_threatened(sim, slot, group, at - sim.creatures.position[slot])) return first;
        if (std::max(std::abs(offset.x), std::abs(offset.y)) == reach) continue;
        for (const GridDirection direction : quarters) {
            const Point beside{offset.x + unit_vector(direction).x.floor(),
                               offset.y + unit_vector(direction).y.floor()};
            if (seen[index_of(beside)] || !can_step(sim, slot, at, direction)) continue;
            seen[index_of(beside)] = true;
            found[count++] = {beside, next == 0 ? direction : first};
        }
    }
    return none;
}

void steer(Simulation& sim, Slot slot) {
    const Vec2 pointing = pointing_of(sim, slot);
    constexpr Fixed dead_zone = 0.3;
    GridBodyState& state = sim.creatures.grid_states[slot];
    if (const GridDirection pressed = newly_pressed(sim, slot); pressed != none) {
        state.latest = pressed;
        const int ticks_left =
            (length(step_end(sim, slot) - sim.creatures.position[slot]) / speed_of(sim, slot)).floor();
        const int ticks =
            std::min(std::max(body_setting(sim, slot, &BodySettings::turn_buffer_ticks), ticks_left) + 1, UINT8_MAX);
        // Only a turn is buffered, because one more step straight on would overshoot.
        state.memory = static_cast<std::uint8_t>(is_across(pressed, state.course) ? ticks : 0);
    }
    std::array directions =
        parts_of({abs(pointing.x) < dead_zone ? 0 : pointing.x, abs(pointing.y) < dead_zone ? 0 : pointing.y});
    if (state.latest != none && directions[0] != state.latest && (directions[1] == state.latest || state.memory > 0))
        directions = {state.latest, directions[0]};
    if (state.memory > 0) --state.memory;
    if (directions[0] == none) return;

    const bool reverses = state.course != none && directions[0] == turned(state.course, 2);
    if (reverses || is_late_for(sim, slot, directions[0])) turn_back(sim, slot);
    state.next = first_open(sim, slot, directions);
}

void move(Simulation& sim, Slot slot, Angle direction) {
    GridBodyState& state = sim.creatures.grid_states[slot];
    state.next = quarter_of(direction);
    if (state.next == turned(state.course, 2)) turn_back(sim, slot);
}

void walk_to(Simulation& sim, Slot slot, Vec2 goal, CreatureId target) {
    Creatures& c = sim.creatures;
    const Vec2 from = step_end(sim, slot), end = middle_of_tile(sim, goal);
    c.grid_states[slot].next = none;
    const bool chooses = is_choosing(sim, slot);
    c.set(slot, Flag::arrived, from == end && chooses);
    if (from == end) return;
    // A body needs no answer in the middle of a step. In a crowd, the few whose turn it is keep the flow fields
    // growing.
    if (!chooses && sim.all(c.kind[slot]).size() >= many_walkers && !has_turn(sim, slot, longest_without_looking)) {
        if (c.path[slot] != 0) c.path_request[slot].of = PathRequest::Of::own_path;
        return;
    }

    const PathStep step = find_path_from(sim, slot, from, end, target);
    if (step.kind == PathStep::Kind::unknown) return;
    const Vec2 direction = step.kind == PathStep::Kind::straight ? end - from
                           : step.kind == PathStep::Kind::along
                               ? unit_vector(Angle{static_cast<std::uint16_t>(step.heading << 8)})
                               : middle_of_tile(sim, step.point) - from;
    c.set(slot, Flag::at_dead_end, step.kind == PathStep::Kind::up_to && direction == Vec2{} && chooses);
    if (chooses) c.grid_states[slot].next = first_open(sim, slot, parts_of(direction));
}

// Chooses the step that leads furthest from a point. It returns false if none leads further away.
bool walk_away(Simulation& sim, Slot slot, Vec2 from) {
    const Vec2 at = step_end(sim, slot);
    GridDirection& next = sim.creatures.grid_states[slot].next;
    next = none;
    std::int64_t furthest = squared_distance(at, from);
    for (const GridDirection direction : quarters) {
        const std::int64_t far = squared_distance(at + unit_vector(direction) * sim.game->tile_size, from);
        if (far <= furthest || !can_step(sim, slot, at, direction)) continue;
        furthest = far;
        next = direction;
    }
    return next != none;
}

// A wanderer is twice as likely to go straight on as to turn to a given side. It turns back only at a dead end, or when
// it is more than `range` from its home and every other step leads further away.
void wander(Simulation& sim, Slot slot, Fixed range) {
    if (!is_choosing(sim, slot)) return;
    const Vec2 at = step_end(sim, slot), home = to_point(sim.read(slot, VariableId::home));
    const bool has_strayed = range != anywhere && length(home - at) > range;
    const GridDirection ahead = quarter_of(sim.creatures.heading[slot]);
    std::array<GridDirection, 4> open{};
    std::size_t count = 0;
    for (const GridDirection direction : {ahead, turned(ahead, 1), turned(ahead, 3)}) {
        if (has_strayed && squared_distance(at + unit_vector(direction), home) > squared_distance(at, home)) continue;
        if (!can_step(sim, slot, at, direction)) continue;
        open[count++] = direction;
        if (direction == ahead) open[count++] = direction;
    }
    const GridDirection back = turned(ahead, 2);
    sim.creatures.grid_states[slot].next =
        count > 0 ? open[sim.draw(slot) % count] : first_open(sim, slot, {back, ahead});
}

void avoid(Simulation& sim, Slot slot, GroupId group) {
    if (!is_choosing(sim, slot)) return;
    GridDirection& next = sim.creatures.grid_states[slot].next;
    const Vec2 shift = step_end(sim, slot) - sim.creatures.position[slot];
    if (is_threatened(sim, slot, group, shift)) {
        next = step_to_safety(sim, slot, group);
    } else if (is_threatened(sim, slot, group, shift + unit_vector(next) * sim.game->tile_size)) {
        next = none;
    }
}

void move_to(Simulation& sim, Slot slot, Vec2 point) { walk_to(sim, slot, point, {}); }

void chase(Simulation& sim, Slot slot, Vec2 to_target) {
    Creatures& c = sim.creatures;
    if (!touches_target(sim, slot, to_target))
        return walk_to(sim, slot, c.position[c.target[slot].slot], c.target[slot]);
    turn(sim, slot, to_target);
    c.set(slot, Flag::arrived);
}

// Distances are measured from the end of the present step, or the body would always take one step too many.
void keep_distance(Simulation& sim, Slot slot, Vec2 /*to_target*/, Fixed near, Fixed far) {
    Creatures& c = sim.creatures;
    const Vec2 there = c.position[c.target[slot].slot], direction = there - step_end(sim, slot);
    if (!is_within(sim, slot, direction, far + distance_tolerance)) return walk_to(sim, slot, there, c.target[slot]);
    // The body backs off only if the next tile is still in range, since no tile may be at the right distance.
    const bool backs_off = length(direction) < near - distance_tolerance &&
                           length(direction) + sim.game->tile_size <= far + distance_tolerance;
    c.grid_states[slot].next = none;
    if ((backs_off && walk_away(sim, slot, there)) || c.grid_states[slot].course != none) return;
    turn(sim, slot, direction);
    c.set(slot, Flag::arrived);
}

void flee(Simulation& sim, Slot slot, Vec2 to_target) {
    sim.creatures.set(slot, Flag::at_dead_end, !walk_away(sim, slot, sim.creatures.position[slot] + to_target));
}

// A grid body stops short of what is in its way, so its touch box is stretched to reach that.
Box touch_box(const Simulation& sim, Slot slot) {
    const Box& body = sim.kind_of(slot).physics.box;
    const Vec2 gap = (Vec2{sim.game->tile_size, sim.game->tile_size} - Vec2{body.width, body.height}) * 0.5;
    const Vec2 ahead = unit_vector(sim.creatures.grid_states[slot].stopped);
    return swept(body, {ahead.x * gap.x, ahead.y * gap.y});
}

// Returns this tick's turn: a quarter turn for a press of left or right, and one each time that the mouse and the stick
// have added up to an eighth of a turn.
Angle quarter_turn(Simulation& sim, Slot slot) {
    constexpr int quarter = 16384;
    const PlayerInput& input = sim.input_of(slot);
    const auto presses = [&](Action action) { return is_pressed(input, action) ? 1 : 0; };
    const Number by_stick =
        Number(body_setting(sim, slot, &BodySettings::turn_speed)) * input.axis(Axis::turn) / PlayerInput::axis_full;
    std::int16_t& twist = sim.creatures.grid_states[slot].twist;
    const int total = twist + static_cast<std::int16_t>(Angle::degrees(by_stick + degrees_by_mouse(sim, slot)).raw);
    const int twisted = std::clamp(total / (quarter / 2), -1, 1);
    twist = static_cast<std::int16_t>(twisted == 0 ? total : 0);
    return {static_cast<std::uint16_t>((twisted + presses(Action::right) - presses(Action::left)) * quarter)};
}

}  // namespace
}  // namespace bestiary::sim::on_grid

const bestiary::sim::BodyOperations bestiary::sim::grid_body_operations{
    .place = place_grid_body,
    .move_all = move_grid_bodies,
    .steer = on_grid::steer,
    .move = on_grid::move,
    .move_to = on_grid::move_to,
    .chase = on_grid::chase,
    .keep_distance = on_grid::keep_distance,
    .flee = on_grid::flee,
    .avoid = on_grid::avoid,
    .wander = on_grid::wander,
    .find_path = find_path,
    .path_start = step_end,
    .touch_box = on_grid::touch_box,
    .turn_by_player = on_grid::quarter_turn,
    .faces_four_ways = true,
    .least_camera_lag = Time::ms(50),
};
