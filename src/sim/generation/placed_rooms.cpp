#include "sim/generation/placed_rooms.h"

#include <algorithm>

#include "model/generation/layout.h"
#include "sim/generation/composition.h"
#include "sim/navigation/platformer/fixtures.h"
#include "sim/rules/rules.h"
#include "sim/systems/population.h"
#include "sim/systems/tiles.h"

namespace bestiary::sim {
namespace {

// No creature has this stream of random numbers, since none has the serial 0.
constexpr std::uint32_t layout_stream = 0;

// Tells pathfinding that the tiles under a stamp have changed, and drops what `set_tile` had done to them.
void note_stamped_tiles(Simulation& sim, Rect cells) {
    const int columns = sim.level().size_in_tiles.width, side = sim.game->tile_size;
    std::erase_if(sim.tile_changes, [&](TileChange change) {
        const int x = static_cast<int>(change.cell) % columns - cells.x;
        const int y = static_cast<int>(change.cell) / columns - cells.y;
        return x >= 0 && y >= 0 && x < cells.width && y < cells.height;
    });
    ++sim.navigation.counters.walls_changed;
    const Box area{cells.x * side, cells.y * side, cells.width * side, cells.height * side};
    note_changed_tiles(sim, {&area, 1});
}

}  // namespace

std::span<const PlacedRoom> generated_rooms(const Simulation& sim) {
    const auto is_stamp = [&](PlacedRoom placed) { return sim.game->package.rooms[placed.room].is_stamp; };
    const auto count =
        std::find_if(sim.placed_rooms.begin(), sim.placed_rooms.end(), is_stamp) - sim.placed_rooms.begin();
    return {sim.placed_rooms.data(), static_cast<std::size_t>(count)};
}

void compose_rooms(Simulation& sim) {
    std::unique_ptr<ComposedLevel>& composed = sim.composed;
    if (sim.placed_rooms.empty()) return composed.reset();
    const std::span<const PlacedRoom> layout = generated_rooms(sim);
    const bool lacks_only_stamps = composed && &game_of(composed->content) == sim.game &&
                                   composed->index == sim.globals.level && composed->rooms.size() >= layout.size() &&
                                   composed->rooms.size() <= sim.placed_rooms.size() &&
                                   std::equal(composed->rooms.begin(), composed->rooms.end(), sim.placed_rooms.begin());
    if (!lacks_only_stamps)
        composed = std::make_unique<ComposedLevel>(compose_level(sim.content, sim.globals.level, layout));
    while (composed->rooms.size() < sim.placed_rooms.size())
        add_stamp(*composed, sim.placed_rooms[composed->rooms.size()]);
}

void clear_rooms(Simulation& sim, bool is_retry) {
    sim.placed_rooms.resize(is_retry ? generated_rooms(sim).size() : 0);
    sim.queued_stamps.clear();
    compose_rooms(sim);
}

void generate_rooms(Simulation& sim) {
    const Game& game = *sim.game;
    const Generator& generator = game.package.levels[sim.globals.level].generator;
    if (!generator.exists() || !sim.placed_rooms.empty()) return;
    // The level may have had a map of its own in an earlier version of the game, and nothing of that applies any more.
    std::erase_if(sim.rooms, [&](const StoredRoom& memory) { return memory.level == sim.globals.level; });
    const ExprId rule = game.levels[sim.globals.level].room_count;
    // Too few rooms means as many as the fallback has, which is the number that a constant `count` gives.
    const Value count = rule != no_expr ? evaluate(sim, rule, lane_of(level_slot)) / Number::one : 0;
    sim.placed_rooms =
        generate_layout(game.package.rooms, generator, static_cast<int>(std::clamp<Value>(count, 0, limits::rooms)),
                        game.tile_size, random_bits(sim.globals.seed, layout_stream, sim.globals.levels_generated++));
    compose_rooms(sim);
}

void queue_stamp(Simulation& sim, std::uint32_t room, Value point) {
    if (point == no_point) return;
    const Level& map = sim.game->package.rooms[room].map;
    const int side = sim.game->tile_size;
    const auto line = [&](Fixed at) { return (at.floor() - (at < 0 ? side - 1 : 0)) / side; };
    const Point at{line(to_point(point).x), line(to_point(point).y)};
    const auto [columns, rows] = sim.level().size_in_tiles;
    const bool is_outside =
        at.x >= columns || at.y >= rows || at.x <= -map.size_in_tiles.width || at.y <= -map.size_in_tiles.height;
    if (!is_outside && sim.spend(map.cells.size()) &&
        sim.within(sim.placed_rooms.size() + sim.queued_stamps.size() < limits::stamps, Limit::queue))
        sim.queued_stamps.push_back({room, at});
}

void apply_stamps(Simulation& sim) {
    if (sim.queued_stamps.empty()) return;
    const std::vector<Room>& rooms = sim.game->package.rooms;
    std::vector<bool> is_new(sim.level().placements.size());
    for (const PlacedRoom stamp : sim.queued_stamps) {
        const std::size_t placements = sim.level().placements.size() + rooms[stamp.room].map.placements.size();
        if (!sim.within(placements <= limits::creatures, Limit::creatures)) continue;
        sim.placed_rooms.push_back(stamp);
        compose_rooms(sim);
        note_stamped_tiles(sim, cells_of(rooms, stamp));
    }
    sim.queued_stamps.clear();
    rebuild_cells(sim);
    if (is_new.size() == sim.level().placements.size()) return;
    is_new.resize(sim.level().placements.size(), true);
    place_creatures(sim, is_new);
}

}  // namespace bestiary::sim
