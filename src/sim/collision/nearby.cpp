#include "sim/collision/nearby.h"

#include <numeric>

#include "sim/state/chunks.h"

namespace bestiary::sim {
namespace {

struct HashScratch {
    std::vector<std::int32_t> radii;  // By slot, while a spatial hash is being built.
};

// Rows are about the table's square root apart, so that a round crowd never meets itself in it.
void size_table(SpatialHash& grid, std::size_t members) {
    std::uint32_t size = 256, root = 16;
    for (bool is_square = true; size < 2 * members; is_square = !is_square) {
        size *= 2;
        root = is_square ? root * 3 / 2 : root * 4 / 3;
    }
    grid.mask = size - 1;
    grid.stride = root + 1;
    grid.starts.assign(size + 1, 0);
    grid.slots.resize(members);
    for (std::vector<std::int32_t>* column : {&grid.xs, &grid.ys, &grid.radii})
        column->resize(members + SpatialHash::padding);
}

// Leaves each one's cell in Simulation::index_in_spatial_hash, and its radius in Simulation::grid_radii.
Extent locate(Simulation& sim, const Kind& kind, std::span<const Slot> slots, const Cells cells) {
    const Vec2 *const positions = sim.creatures.position.data(), *const previous =
                                                                     sim.creatures.previous_position.data();
    const std::int32_t radius = kind.physics.crowd == no_crowd ? 0 : crowd_width(kind).raw / 2;
    const Reader health = sim.reader(kind, VariableId::health);
    std::uint32_t* const places = sim.index_in_spatial_hash.data();
    std::int32_t* const radii = sim.scratch.of<HashScratch>().radii.data();
    Extent extent;
    if (radius != 0) health.prefetch(slots);
    for (const Slot slot : slots) {
        const std::int32_t x = positions[slot].x.raw, y = positions[slot].y.raw;
        extent.add({x, y, x, y, std::abs(x - previous[slot].x.raw) | std::abs(y - previous[slot].y.raw)});
        places[slot] = cells.cell_at(cells.line_at(x), cells.line_at(y));
        radii[slot] = radius != 0 && health(slot) > 0 ? radius : 0;
    }
    return extent;
}

void locate_members(Simulation& sim, const SpatialHashDef& def, SpatialHash& grid) {
    Extent whole;
    for (const KindId kind : def.kinds) {
        const std::span<const Slot> slots = sim.all(kind);
        grid.extents.resize(chunks_in(slots.size()));
        in_ranges(sim, slots.size(), [&](std::size_t begin, std::size_t end) {
            grid.extents[begin / chunk_size] =
                locate(sim, sim.game->kind(kind), slots.subspan(begin, end - begin), grid);
        });
        for (const Extent& part : grid.extents) whole.add(part);
    }
    grid.least = {Fixed::from_raw(whole.left), Fixed::from_raw(whole.top)};
    grid.most = {Fixed::from_raw(whole.right), Fixed::from_raw(whole.bottom)};
    grid.travel = Fixed::from_raw(whole.travel);
    grid.slack = 0;
}

// A counting sort. It takes one thread, so it moves nothing but slots.
void sort_members(Simulation& sim, const SpatialHashDef& def, SpatialHash& grid) {
    std::uint32_t *const places = sim.index_in_spatial_hash.data(), *const starts = grid.starts.data();
    for (const KindId kind : def.kinds) {
        for (const Slot slot : sim.all(kind)) ++starts[places[slot]];
    }
    std::partial_sum(grid.starts.begin(), grid.starts.end(), grid.starts.begin());
    for (const KindId kind : def.kinds) {
        for (const Slot slot : sim.all(kind)) grid.slots[places[slot] = --starts[places[slot]]] = slot;
    }
}

void copy_members(const Simulation& sim, SpatialHash& grid) {
    in_ranges(sim, grid.slots.size(), [&](std::size_t begin, std::size_t end) {
        for (std::size_t i = begin; i < end; ++i) {
            const Slot slot = grid.slots[i];
            const Vec2 position = sim.creatures.position[slot];
            grid.xs[i] = position.x.raw;
            grid.ys[i] = position.y.raw;
            grid.radii[i] = sim.scratch.of<HashScratch>().radii[slot];
        }
    });
}

}  // namespace

void refresh_spatial_hash(Simulation& sim, std::size_t index) {
    constexpr int smallest_search_cell = 16;
    SpatialHash& grid = sim.spatial_hashes[index];
    if (grid.fresh) return;
    const SpatialHashDef& def = sim.game->spatial_hashes[index];
    std::size_t members = 0;
    for (const KindId kind : def.kinds) members += sim.all(kind).size();
    if (members <= (def.crowd == no_crowd ? few_creatures : 0)) return;
    grid.per_cell = Divider(
        std::max((def.widest - Fixed::from_raw(1)).floor() + 1, def.crowd == no_crowd ? smallest_search_cell : 1));
    sim.index_in_spatial_hash.resize(sim.creatures.slots());
    sim.scratch.of<HashScratch>().radii.resize(sim.creatures.slots());
    size_table(grid, members);
    locate_members(sim, def, grid);
    sort_members(sim, def, grid);
    copy_members(sim, grid);
    grid.fresh = true;
}

void renew_spatial_hashes(Simulation& sim) {
    for (std::size_t index = 0; index < sim.spatial_hashes.size(); ++index) {
        // These two hold more than positions: who is alive, and the last move.
        if (sim.game->spatial_hashes[index].crowd != no_crowd || sim.spatial_hashes[index].travel != 0)
            sim.spatial_hashes[index].fresh = false;
        refresh_spatial_hash(sim, index);
    }
}

}  // namespace bestiary::sim
