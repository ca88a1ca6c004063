#include "sim/collision/nearby.h"

#include <numeric>

#include "sim/state/chunks.h"
#include "sim/state/height.h"

namespace bestiary::sim {
namespace {

// What a hash stores about one creature. It is kept together, so that a large crowd costs one cache miss for each.
struct Entry {
    std::int32_t x;
    std::int32_t y;
    std::int32_t radius;
    std::int32_t cell;
};

struct HashScratch {
    std::vector<Entry> entries;  // By slot. They are used only while a hash is being built.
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
    for (std::vector<std::int32_t>* column : {&hash.xs, &hash.ys, &hash.radii, &hash.cells})
        column->resize(members + SpatialHash::padding);
    std::fill(hash.cells.end() - SpatialHash::padding, hash.cells.end(), INT32_MAX / 2);
}

// Stores each creature's cell in Simulation::index_in_spatial_hash and its Entry in HashScratch, and returns their
// bounds.
PositionBounds locate(Simulation& sim, const Kind& kind, std::span<const Slot> slots, const HashCells cells) {
    const Vec2 *const positions = sim.creatures.position.data(), *const previous =
                                                                     sim.creatures.previous_position.data();
    const std::int32_t radius = kind.physics.crowd == no_crowd ? 0 : crowd_width(kind).raw / 2;
    const VariableReader health = sim.reader(kind, VariableId::health);
    std::uint32_t* const cells_by_slot = sim.index_in_spatial_hash.data();
    Entry* const entries = sim.scratch.of<HashScratch>().entries.data();
    PositionBounds extent;
    for (const Slot slot : slots) {
        const std::int32_t x = positions[slot].x.raw, y = positions[slot].y.raw;
        extent.add({x, y, x, y, std::abs(x - previous[slot].x.raw) | std::abs(y - previous[slot].y.raw)});
        const std::uint32_t cell = cells_by_slot[slot] = cells.cell_at(cells.line_at(x), cells.line_at(y));
        entries[slot] = {x, y, radius, static_cast<std::int32_t>(cell)};
    }
    if (radius == 0) return extent;
    for (const Slot slot : slots) {
        if (health(slot) <= 0) entries[slot].radius = 0;
    }
    // A creature that is jumping or falling passes over its crowd.
    for (std::size_t i = 0; kind.physics.has_height && i < slots.size(); ++i) {
        if (z_speed_of(sim, slots[i]) != 0) entries[slots[i]].radius = 0;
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
    const Entry* const entries = sim.scratch.of<HashScratch>().entries.data();
    in_ranges(sim, hash.slots.size(), [&](std::size_t begin, std::size_t end) {
        for (std::size_t i = begin; i < end; ++i) {
            const Entry& entry = entries[hash.slots[i]];
            hash.xs[i] = entry.x;
            hash.ys[i] = entry.y;
            hash.radii[i] = entry.radius;
            hash.cells[i] = entry.cell;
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
    hash.cell_size =
        std::max((def.widest - Fixed::from_raw(1)).floor() + 1, def.crowd == no_crowd ? smallest_search_cell : 1);
    hash.per_cell = Divider(hash.cell_size);
    sim.index_in_spatial_hash.resize(sim.creatures.slots());
    sim.scratch.of<HashScratch>().entries.resize(sim.creatures.slots());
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
