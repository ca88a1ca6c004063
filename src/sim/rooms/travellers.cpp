#include "sim/rooms/travellers.h"

#include <algorithm>
#include <utility>

#include "model/generation/layout.h"
#include "sim/bodies/bodies.h"
#include "sim/collision/collision_map.h"

namespace bestiary::sim {
namespace {

// Returns the position of the level's first creature, in reading order, whose kind passes the test.
template <typename Test>
std::optional<Vec2> first_placed(const Level& level, Test test) {
    std::optional<Vec2> first;
    for (const auto& [kind, at, facing] : level.placements) {
        if (test(static_cast<KindId>(kind + 1)) && (!first || std::pair(at.y, at.x) < std::pair(first->y, first->x)))
            first = at;
    }
    return first;
}

// Returns the cells of a generated level's start room, or nothing for any other level.
std::optional<Rect> start_room_of(const Simulation& sim) {
    if (!sim.level().generator.exists()) return std::nullopt;
    return cells_of(sim.game->package.rooms, sim.placed_rooms.front());
}

Vec2 arrival_for(const Simulation& sim, const Kind& kind) {
    const Rect origin = start_room_of(sim).value_or(Rect{});
    if (sim.globals.arrival != no_point)
        return to_point(sim.globals.arrival) + Vec2{origin.x, origin.y} * sim.game->tile_size;
    const std::optional<Vec2> marker = marker_position(*sim.game, sim.level(), sim.globals.arrival_marker - 1);
    return marker ? *marker : entrance_for(sim, kind);
}

// Placing a body brings it to rest, so this gives it its motion back afterwards. `is_exact` is for a platformer that is
// passing through the top or the bottom of a room, and so must stay half outside it.
void put_down(Simulation& sim, Slot slot, Vec2 at, bool is_exact) {
    Creatures& c = sim.creatures;
    const bool is_platformer = sim.kind_of(slot).is_platformer();
    const Vec2 drift = c.drift[slot];
    const GridBodyState grid = c.grid_states[slot];
    const PlatformerState before = is_platformer ? sim.platformer_states[slot] : PlatformerState{};
    place_body(sim, slot, at);
    c.drift[slot] = drift;
    c.grid_states[slot] = {.latest = grid.latest, .memory = grid.memory};
    if (!is_platformer) return;
    PlatformerState& body = sim.platformer_states[slot];
    const Motion placed = std::exchange(body.motion, before.motion);
    body.requests = before.requests;
    Motion& motion = body.motion;
    const bool stays_outside =
        is_exact && CollisionMap(sim).is_clear_of_ground(sim.kind_of(slot).physics.box.moved(at));
    c.position[slot] = c.previous_position[slot] = motion.at = stays_outside ? at : placed.at;
    motion.ledge += motion.at - before.motion.at;
    motion.platform = motion.footing == Footing::ground ? placed.platform : CreatureId{};
    motion.is_off_edge = motion.footing == Footing::ground && placed.footing != Footing::ground;
}

}  // namespace

std::optional<Slot> first_leader(const Simulation& sim) {
    for (const KindId kind : sim.game->leader_kinds) {
        if (!sim.all(kind).empty()) return sim.all(kind).front();
    }
    return std::nullopt;
}

std::optional<Vec2> marker_position(const Game& game, const Level& level, std::size_t group) {
    if (group >= game.groups.size()) return std::nullopt;
    const std::vector<KindId>& kinds = game.groups[group];
    return first_placed(level, [&](KindId id) { return std::binary_search(kinds.begin(), kinds.end(), id); });
}

Slot carrier_of(const Simulation& sim, Slot slot) {
    const Creatures& c = sim.creatures;
    for (int depth = 0; depth < limits::nesting && sim.kind_of(slot).physics.rides && c.alive(c.owner[slot]); ++depth)
        slot = c.owner[slot].slot;
    return slot;
}

std::vector<bool> find_travellers(const Simulation& sim) {
    std::vector<bool> travels(sim.creatures.slots());
    sim.for_each([&](Slot slot) { travels[slot] = sim.read(carrier_of(sim, slot), VariableId::travels) != 0; });
    return travels;
}

void leave_others_behind(Simulation& sim, const std::vector<bool>& travels) {
    Creatures& c = sim.creatures;
    Slot end = c.slots();
    while (end > level_slot && !travels[end - 1]) --end;
    Creatures::each_column(c, [&](auto& column) { column.resize(end); });
    sim.platformer_states.resize(end > level_slot ? std::min<std::size_t>(sim.platformer_states.size(), end) : 0);
    sim.free_slots.clear();
    std::vector<Value> variables;
    for (Slot slot = 0; slot < end; ++slot) {
        if (slot != game_slot && !travels[slot]) {
            Creatures::each_column(c, [&](auto& column) { column[slot] = {}; });
            sim.free_slots.push_back(slot);
            continue;
        }
        const Value* first =
            sim.variables.data() + std::exchange(c.block[slot], static_cast<std::uint32_t>(variables.size()));
        variables.insert(variables.end(), first, first + sim.kind_of(slot).initial_block.size());
        // Placements, targets and paths belong to the level that is left.
        c.origin[slot] = c.path[slot] = 0;
        c.target[slot] = {};
        c.path_request[slot] = {};
    }
    // The last of these is taken first, so new creatures get their slots in rising order.
    std::reverse(sim.free_slots.begin(), sim.free_slots.end());
    sim.variables = std::move(variables);
    sim.free_blocks.assign(sim.game->kinds.size(), -1);
}

void land_travellers(Simulation& sim, const std::vector<bool>& travels, LevelChange how) {
    // Riders come last, because they are put wherever their owners have landed.
    for (const bool riders : {false, true}) {
        for (Slot slot = 0; slot < travels.size(); ++slot) {
            if (!travels[slot] || sim.kind_of(slot).physics.rides.has_value() != riders) continue;
            put_down(sim, slot, arrival_for(sim, sim.kind_of(slot)),
                     how == LevelChange::crossing && slot == sim.globals.crosser);
            sim.write(slot, VariableId::home, to_value(sim.creatures.position[slot]));
            for (const VariableId id : {VariableId::goal, VariableId::last_seen}) sim.write(slot, id, no_point);
            sim.write(slot, VariableId::route, 0);
        }
    }
}

Vec2 entrance_for(const Simulation& sim, const Kind& kind) {
    for (const bool same_kind : {true, false}) {
        const std::optional<Vec2> own = first_placed(sim.level(), [&](KindId id) {
            return sim.game->kind(id).leads && (!same_kind || sim.game->kind(id).name_id == kind.name_id);
        });
        if (own) return *own;
    }
    const CollisionMap map(sim);
    const auto [columns, rows] = map.size_in_tiles();
    const Fixed tile = map.tile_size();
    const bool is_side = sim.game->view == View::side;
    Vec2 best{map.width() / 2, map.height() / 2};
    int nearest = INT32_MAX;
    const std::optional<Rect> start = start_room_of(sim);
    for (int row = 0; row < rows; ++row) {
        for (int column = 0; column < columns; ++column) {
            // Someone who starts in the side view would rather not drop straight through the top or the bottom.
            const int from_side = std::min(column, columns - 1 - column);
            const int from_edge = is_side ? from_side : std::min({from_side, row, rows - 1 - row});
            const int distance =
                !start ? from_edge
                       : std::abs(column - start->x - start->width / 2) + std::abs(row - start->y - start->height / 2);
            if (distance >= nearest) continue;
            const Vec2 at{tile * column + tile / 2, tile * row + (is_side ? tile : tile / 2)};
            const Box body = kind.physics.box.moved(map.keep_inside(kind.physics.box, at));
            if (!map.is_clear_of_walls(body) || map.touches_hazard(body) || (is_side && !map.floor_below(body, 0)))
                continue;
            best = at;
            nearest = distance;
        }
    }
    return best;
}

}  // namespace bestiary::sim
