#include "sim/rooms/edges.h"

#include <algorithm>

#include "sim/collision/collision_map.h"
#include "sim/rooms/memory.h"
#include "sim/systems/levels.h"

namespace bestiary::sim {
namespace {

// Whether a box overlaps a whole solid tile of a room that is not being played. Shaped tiles, such as slopes, are left
// to `place_body`.
bool meets_wall_of_room(const Simulation& sim, std::size_t index, const Box& box) {
    const Game& game = *sim.game;
    const Level& level = game.package.levels[index];
    const StoredRoom* memory = memory_of(sim, index);
    const auto line = [&](Fixed at, int count) { return std::clamp(at.floor() / game.tile_size, 0, count - 1); };
    const auto [columns, rows] = level.size_in_tiles;
    for (int row = line(box.y, rows); row <= line(box.bottom() - epsilon, rows); ++row) {
        for (int column = line(box.x, columns); column <= line(box.right() - epsilon, columns); ++column) {
            const auto cell = static_cast<std::uint32_t>(row * columns + column);
            if (game.collisions[remembered_tile(game, level, memory, cell)] == Collision::solid) return true;
        }
    }
    return false;
}

// Returns roughly how far a body is going to move in this tick, if nothing stops it.
Vec2 coming_move(const Simulation& sim, Slot slot) {
    const Creatures& c = sim.creatures;
    if (sim.kind_of(slot).is_grid_body()) {
        const GridBodyState& grid = c.grid_states[slot];
        return grid.course == GridDirection::none ? unit_vector(grid.next) * sim.game->tile_size : Vec2{};
    }
    const Vec2 desired = c.desired_velocity[slot];
    const auto faster = [](Fixed a, Fixed b) { return abs(a) > abs(b) ? a : b; };
    if (!sim.kind_of(slot).is_platformer())
        return Vec2{faster(desired.x, c.velocity[slot].x), faster(desired.y, c.velocity[slot].y)} + c.drift[slot];
    const Motion& motion = sim.platformer_states[slot].motion;
    return {faster(desired.x, motion.speed.x) + motion.drift + motion.carried, motion.speed.y};
}

// Whether a move takes a body over the room's edge in the direction `outward`. The top and the bottom do not stop a
// platformer, so it crosses them with its middle, and a jump keeps its arc.
bool passes_edge(const Simulation& sim, Slot slot, Vec2 move, Vec2 outward) {
    const auto along = [&](Vec2 vector) { return vector.x * outward.x + vector.y * outward.y; };
    const Box body = sim.body_of(slot);
    const Size room = sim.level().size;
    const Fixed edge = std::max<Fixed>(along({room.width, room.height}), 0), middle = along(body.centre());
    if (along(move) <= 0) return false;
    const CollisionMap map = collision_map_for(sim, slot);
    if (sim.kind_of(slot).is_platformer() && outward.y != 0)
        return middle + along(move) > edge && (move.y < 0 || !map.floor_below(body, move.y));
    const Fixed gap = edge - middle - abs(along({body.width, body.height})) / 2;
    return along(move) > gap &&
           abs(outward.x != 0 ? map.sweep_x(body, move.x) : map.sweep_y(body, move.y)) + 0.5 >= gap;
}

}  // namespace

std::optional<Arrival> room_at(const Game& game, std::size_t from, Vec2 point) {
    const LevelRules& here = game.levels[from];
    for (std::size_t index = 0; here.at && index < game.levels.size(); ++index) {
        const LevelRules& there = game.levels[index];
        if (index == from || !there.at || there.depth != here.depth) continue;
        const Point shift{here.at->x - there.at->x, here.at->y - there.at->y};
        const int x = point.x.floor() + shift.x, y = point.y.floor() + shift.y;
        const Size size = game.package.levels[index].size;
        if (x >= 0 && y >= 0 && x < size.width && y < size.height)
            return Arrival{index, point + Vec2{shift.x, shift.y}};
    }
    return std::nullopt;
}

std::optional<Arrival> arrival_across(const Simulation& sim, const Kind& kind, Vec2 position, Vec2 outward) {
    const Box& box = kind.physics.box;
    const Size size = sim.level().size;
    const Vec2 middle = box.moved(position).centre();
    const auto just_beyond = [](Fixed direction, Fixed at, int length) {
        return direction > 0 ? Fixed(length) : direction < 0 ? Fixed(-1) : at;
    };
    const Vec2 beyond{just_beyond(outward.x, middle.x, size.width), just_beyond(outward.y, middle.y, size.height)};
    std::optional<Arrival> arrival = room_at(*sim.game, sim.globals.level, beyond);
    if (!arrival) return std::nullopt;

    const Size room = sim.game->package.levels[arrival->level].size;
    const auto inside = [](Fixed at, Fixed before, Fixed after, int length) {
        return std::max(std::min(at, Fixed(length) - after), -before);
    };
    Vec2 at = position + (arrival->at - beyond);
    at.x = inside(at.x, box.x, box.right(), room.width);
    if (!kind.is_platformer()) at.y = inside(at.y, box.y, box.bottom(), room.height);
    // Two openings need not line up exactly, so the body may slip along the edge, by up to half a tile.
    const Vec2 sideways{abs(outward.y), abs(outward.x)};
    for (int attempt = 0; attempt <= sim.game->tile_size; ++attempt) {
        arrival->at = at + sideways * (attempt % 2 == 0 ? attempt / 2 : -(attempt + 1) / 2);
        if (!meets_wall_of_room(sim, arrival->level, box.moved(arrival->at))) return arrival;
    }
    // A falling platformer is not stopped by its room's bottom edge. It enters the room below even inside a wall, from
    // which `place_body` frees it, because it would otherwise fall out of the world.
    if (!kind.is_platformer() || outward.y <= 0) return std::nullopt;
    return Arrival{arrival->level, at, true};
}

void find_crossing(Simulation& sim) {
    if (!sim.level_rules().at || sim.globals.level_change != LevelChange::none) return;
    for (const KindId kind : sim.game->leader_kinds) {
        for (const Slot slot : sim.all(kind)) {
            if (!sim.creatures.active(slot) || sim.is_dead(slot) || sim.read(slot, VariableId::travels) == 0) continue;
            for (const Vec2 outward : {Vec2{1, 0}, Vec2{-1, 0}, Vec2{0, 1}, Vec2{0, -1}}) {
                if (!passes_edge(sim, slot, coming_move(sim, slot), outward)) continue;
                const std::optional<Arrival> arrival =
                    arrival_across(sim, sim.kind_of(slot), sim.creatures.position[slot], outward);
                if (!arrival) continue;
                request_level_change(sim, LevelChange::crossing, static_cast<std::int64_t>(arrival->level));
                sim.globals.arrival = to_value(arrival->at);
                sim.globals.crosser = slot;
                // The crossing takes the place of this tick's move.
                return sim.creatures.set(slot, Flag::frozen);
            }
        }
    }
}

}  // namespace bestiary::sim
