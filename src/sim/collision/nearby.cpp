#include "sim/collision/nearby.h"

#include "sim/collision/hash_building.h"
#include "sim/state/height.h"
#include "sim/state/packed.h"

namespace bestiary::sim {
namespace {

// These are used only while a hash is being built.
struct HashScratch {
    std::vector<std::uint32_t> cells;  // The cell of each member, kind by kind.
    std::vector<HashEntry> entries;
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

// Writes the cell of each member, and stores their bounds.
void locate_members(Simulation& sim, const SpatialHashDef& def, SpatialHash& hash, std::uint32_t* cells) {
    PositionBounds whole;
    for (const KindId kind : def.kinds) {
        const std::span<const Slot> slots = sim.all(kind);
        hash.extents.resize(chunks_in(slots.size()));
        in_ranges(sim, slots.size(), [&](std::size_t begin, std::size_t end) {
            const std::span<const Slot> some = slots.subspan(begin, end - begin);
            PackedVectors now, before;
            hash.extents[begin / chunk_size] =
                find_cells(hash, packed(sim.creatures.position, some, now),
                           packed(sim.creatures.previous_position, some, before), some.size(), cells + begin);
        });
        for (const PositionBounds& part : hash.extents) whole.add(part);
        cells += slots.size();
    }
    hash.min_corner = {Fixed::from_raw(whole.left), Fixed::from_raw(whole.top)};
    hash.max_corner = {Fixed::from_raw(whole.right), Fixed::from_raw(whole.bottom)};
    hash.travel = Fixed::from_raw(whole.travel);
    hash.slack = 0;
}

// A counting sort by cell.
void sort_members(Simulation& sim, const SpatialHashDef& def, SpatialHash& hash, const std::uint32_t* cells,
                  HashEntry* entries) {
    std::uint32_t *const indices = sim.index_in_spatial_hash.data(), *const starts = hash.starts.data();
    const Vec2* const positions = sim.creatures.position.data();
    for (const std::uint32_t cell : std::span(cells, hash.slots.size())) ++starts[cell];
    sum_in_place({starts, hash.mask + 1});
    hash.starts.back() = starts[hash.mask];
    for (const KindId id : def.kinds) {
        const Kind& kind = sim.game->kind(id);
        const std::int32_t radius = kind.physics.crowd == no_crowd ? 0 : crowd_width(kind).raw / 2;
        const VariableReader health = sim.reader(kind, VariableId::health);
        for (const Slot slot : sim.all(id)) {
            const std::uint32_t index = indices[slot] = --starts[*cells++];
            entries[index] = {positions[slot].x.raw, positions[slot].y.raw, radius, slot};
            if (radius != 0 && health(slot) <= 0) entries[index].radius = 0;
        }
        if (!kind.physics.has_height) continue;
        // A creature that is jumping or falling passes over its crowd.
        for (const Slot slot : sim.all(id)) {
            if (z_speed_of(sim, slot) != 0) entries[indices[slot]].radius = 0;
        }
    }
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
    auto& [cells, entries] = sim.scratch.of<HashScratch>();
    cells.resize(std::max(cells.size(), members + widest_vector));
    entries.resize(std::max(entries.size(), members));
    size_table(hash, members);
    locate_members(sim, def, hash, cells.data());
    sort_members(sim, def, hash, cells.data(), entries.data());
    unpack_entries(entries.data(), members, hash);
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
