#include "sim/collision/nearby.h"

#include <numeric>

#include "sim/state/chunks.h"
#include "sim/state/height.h"

namespace bestiary::sim {
namespace {

struct HashScratch {
    // For each slot, its radius in its crowd. It is used only while a hash is being built.
    std::vector<std::int32_t> radii;
};

// Sizes the table. Rows of cells are about the table's square root apart, so that the cells of a round crowd do not
// collide in it.
void size_table(SpatialHash& hash, std::size_t members) {
    std::uint32_t size = 256, root = 16;
    for (bool is_square = true; size < 2 * members; is_square = !is_square) {
        size *= 2;
        root = is_square ? root * 3 / 2 : root * 4 / 3;
    }
    hash.mask = size - 1;
    hash.stride = root + 1;
    hash.starts.assign(size + 1, 0);
    hash.slots.resize(members);
    for (std::vector<std::int32_t>* column : {&hash.xs, &hash.ys, &hash.radii})
        column->resize(members + SpatialHash::padding);
}

// Stores each creature's cell in Simulation::index_in_spatial_hash and its radius in HashScratch, and returns their
// bounds.
PositionBounds locate(Simulation& sim, const Kind& kind, std::span<const Slot> slots, const HashCells cells) {
    const Vec2 *const positions = sim.creatures.position.data(), *const previous =
                                                                     sim.creatures.previous_position.data();
    const std::int32_t radius = kind.physics.crowd == no_crowd ? 0 : crowd_width(kind).raw / 2;
    const VariableReader health = sim.reader(kind, VariableId::health);
    std::uint32_t* const cells_by_slot = sim.index_in_spatial_hash.data();
    std::int32_t* const radii = sim.scratch.of<HashScratch>().radii.data();
    PositionBounds extent;
    if (radius != 0) health.prefetch(slots);
    for (const Slot slot : slots) {
        const std::int32_t x = positions[slot].x.raw, y = positions[slot].y.raw;
        extent.add({x, y, x, y, std::abs(x - previous[slot].x.raw) | std::abs(y - previous[slot].y.raw)});
        cells_by_slot[slot] = cells.cell_at(cells.line_at(x), cells.line_at(y));
        radii[slot] = radius != 0 && health(slot) > 0 ? radius : 0;
    }
    // A creature that is jumping or falling passes over its crowd.
    for (std::size_t i = 0; kind.physics.has_height && i < slots.size(); ++i) {
        if (z_speed_of(sim, slots[i]) != 0) radii[slots[i]] = 0;
    }
    return extent;
}

void locate_members(Simulation& sim, const SpatialHashDef& def, SpatialHash& hash) {
    PositionBounds whole;
    for (const KindId kind : def.kinds) {
        const std::span<const Slot> slots = sim.all(kind);
        hash.extents.resize(chunks_in(slots.size()));
        in_ranges(sim, slots.size(), [&](std::size_t begin, std::size_t end) {
            hash.extents[begin / chunk_size] =
                locate(sim, sim.game->kind(kind), slots.subspan(begin, end - begin), hash);
        });
        for (const PositionBounds& part : hash.extents) whole.add(part);
    }
    hash.min_corner = {Fixed::from_raw(whole.left), Fixed::from_raw(whole.top)};
    hash.max_corner = {Fixed::from_raw(whole.right), Fixed::from_raw(whole.bottom)};
    hash.travel = Fixed::from_raw(whole.travel);
    hash.slack = 0;
}

// A counting sort by cell. It runs on one thread, so it moves only the slots, and `copy_members` does the rest in
// parallel.
void sort_members(Simulation& sim, const SpatialHashDef& def, SpatialHash& hash) {
    std::uint32_t *const cells_by_slot = sim.index_in_spatial_hash.data(), *const starts = hash.starts.data();
    for (const KindId kind : def.kinds) {
        for (const Slot slot : sim.all(kind)) ++starts[cells_by_slot[slot]];
    }
    std::partial_sum(hash.starts.begin(), hash.starts.end(), hash.starts.begin());
    for (const KindId kind : def.kinds) {
        for (const Slot slot : sim.all(kind)) hash.slots[cells_by_slot[slot] = --starts[cells_by_slot[slot]]] = slot;
    }
}

void copy_members(const Simulation& sim, SpatialHash& hash) {
    const std::int32_t* const radii = sim.scratch.of<HashScratch>().radii.data();
    in_ranges(sim, hash.slots.size(), [&](std::size_t begin, std::size_t end) {
        for (std::size_t i = begin; i < end; ++i) {
            const Slot slot = hash.slots[i];
            const Vec2 position = sim.creatures.position[slot];
            hash.xs[i] = position.x.raw;
            hash.ys[i] = position.y.raw;
            hash.radii[i] = radii[slot];
        }
    });
}

}  // namespace

void refresh_spatial_hash(Simulation& sim, std::size_t index) {
    constexpr int smallest_search_cell = 16;
    SpatialHash& hash = sim.spatial_hashes[index];
    if (hash.fresh) return;
    const SpatialHashDef& def = sim.game->spatial_hashes[index];
    std::size_t members = 0;
    for (const KindId kind : def.kinds) members += sim.all(kind).size();
    if (members <= (def.crowd == no_crowd ? few_creatures : 0)) return;
    hash.per_cell = Divider(
        std::max((def.widest - Fixed::from_raw(1)).floor() + 1, def.crowd == no_crowd ? smallest_search_cell : 1));
    sim.index_in_spatial_hash.resize(sim.creatures.slots());
    sim.scratch.of<HashScratch>().radii.resize(sim.creatures.slots());
    size_table(hash, members);
    locate_members(sim, def, hash);
    sort_members(sim, def, hash);
    copy_members(sim, hash);
    hash.fresh = true;
}

void renew_spatial_hashes(Simulation& sim) {
    for (std::size_t index = 0; index < sim.spatial_hashes.size(); ++index) {
        // A crowd's hash also records who has health left, and any hash records the last tick's longest move. Both go
        // stale even if nobody moves.
        if (sim.game->spatial_hashes[index].crowd != no_crowd || sim.spatial_hashes[index].travel != 0)
            sim.spatial_hashes[index].fresh = false;
        refresh_spatial_hash(sim, index);
    }
}

}  // namespace bestiary::sim
