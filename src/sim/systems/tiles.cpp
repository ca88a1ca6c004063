#include "sim/systems/tiles.h"

#include <algorithm>
#include <array>

#include "core/hash.h"
#include "core/sort.h"
#include "sim/generation/placed_rooms.h"
#include "sim/navigation/hierarchy/region_graph.h"
#include "sim/navigation/platformer/fixtures.h"
#include "sim/navigation/platformer/ledge_graph.h"

namespace bestiary::sim {
namespace {

struct TileScratch {
    std::vector<Box> changed_walls;
};

bool collide_alike(const Game& game, std::size_t a, std::size_t b) {
    return game.collisions[a] == game.collisions[b] && game.tile_shapes[a] == game.tile_shapes[b];
}

void note_placed_shapes(Simulation& sim) {
    sim.has_placed_shapes = std::any_of(sim.tile_changes.begin(), sim.tile_changes.end(),
                                        [&](TileChange change) { return sim.game->collisions[change.tile] == shaped; });
}

}  // namespace

std::optional<std::uint32_t> cell_at(const Simulation& sim, Value point) {
    const Level& level = sim.level();
    const int x = to_point(point).x.floor(), y = to_point(point).y.floor(), tile_size = sim.game->tile_size;
    if (point == no_point || x < 0 || y < 0 || x >= level.size.width || y >= level.size.height) return std::nullopt;
    return static_cast<std::uint32_t>(y / tile_size) * static_cast<std::uint32_t>(level.size_in_tiles.width) +
           static_cast<std::uint32_t>(x / tile_size);
}

Value tile_name_at(const Simulation& sim, Value point) {
    const std::optional<std::uint32_t> cell = cell_at(sim, point);
    return cell ? sim.game->tile_names[sim.cells()[*cell]] : sim.game->outside_name;
}

Vec2 tile_position_of(const Simulation& sim, Slot slot) {
    const int tile_size = sim.game->tile_size;
    const Vec2 centre = sim.centre_of(slot);
    const Vec2 corner{centre.x.floor() / tile_size * tile_size, centre.y.floor() / tile_size * tile_size};
    return corner + Vec2{Fixed(tile_size) / 2, sim.game->view == View::side ? Fixed(tile_size) : Fixed(tile_size) / 2};
}

std::uint16_t tile_to_place(const Simulation& sim, std::uint32_t cell, std::uint16_t named) {
    const Game& game = *sim.game;
    const std::uint16_t original = sim.level().cells[cell];
    const bool has_shape = !game.package.tiles[original].shape.empty();
    return has_shape && game.tile_names[original] == game.tile_names[named] ? original : named;
}

void queue_tile(Simulation& sim, Value point, Value name) {
    const std::optional<std::uint32_t> cell = cell_at(sim, point);
    const std::optional<std::uint16_t> tile = sim.game->named(name).tile;
    if (cell && tile) sim.enqueue(sim.tile_writes, {*cell, tile_to_place(sim, *cell, *tile)});
}

void apply_tiles(Simulation& sim) {
    if (sim.tile_writes.empty()) return;
    std::vector<TileChange>& changes = sim.tile_changes;
    if (changes.empty()) sim.changed_cells = sim.level().cells;
    const auto columns = static_cast<std::uint32_t>(sim.level().size_in_tiles.width);
    const int side = sim.game->tile_size;
    std::vector<Box>& changed_walls = sim.scratch.of<TileScratch>().changed_walls;
    changed_walls.clear();
    for (const TileChange& write : sim.tile_writes) {
        std::uint16_t& cell = sim.changed_cells[write.cell];
        if (!collide_alike(*sim.game, cell, write.tile)) {
            ++sim.navigation.counters.walls_changed;
            changed_walls.push_back({static_cast<int>(write.cell % columns) * side,
                                     static_cast<int>(write.cell / columns) * side, side, side});
        }
        cell = static_cast<std::uint16_t>(write.tile);
    }
    changes.insert(changes.end(), sim.tile_writes.begin(), sim.tile_writes.end());
    sim.tile_writes.clear();
    for (TileChange& change : changes) change.tile = sim.changed_cells[change.cell];
    compact_sort(changes.begin(), changes.end(), [](TileChange a, TileChange b) { return a.cell < b.cell; });
    const auto is_same = [](TileChange a, TileChange b) { return a.cell == b.cell; };
    changes.erase(std::unique(changes.begin(), changes.end(), is_same), changes.end());
    note_placed_shapes(sim);
    note_changed_tiles(sim, changed_walls);
    note_changed_regions(sim, changed_walls);
}

std::uint64_t collision_hash(const Game& game, std::size_t level) {
    const Level& made = game.package.levels[level];
    return collision_hash(game, made.size, made.cells);
}

std::uint64_t collision_hash(const Game& game, Size size, const std::vector<std::uint16_t>& cells) {
    const std::array sizes{size.width, size.height, game.tile_size, static_cast<int>(game.view)};
    std::uint64_t hash = hash_bytes(sizes.data(), sizeof sizes);
    std::vector<Collision> collisions;
    for (const Tile& tile : game.package.tiles) collisions.push_back(tile.collision);
    hash = hash_bytes(collisions.data(), collisions.size(), hash);
    // A game of whole tiles adds nothing here, because released saves hold this hash.
    if (game.shapes_hash != 0) hash = scramble(hash + game.shapes_hash);
    return hash_bytes(cells.data(), cells.size() * sizeof cells[0], hash);
}

void rebuild_cells(Simulation& sim) {
    compose_rooms(sim);
    forget_ledge_index(sim);
    forget_regions(sim);
    if (sim.tile_changes.empty()) return;
    note_placed_shapes(sim);
    sim.changed_cells = sim.level().cells;
    for (const TileChange& change : sim.tile_changes)
        sim.changed_cells[change.cell] = static_cast<std::uint16_t>(change.tile);
}

}  // namespace bestiary::sim
