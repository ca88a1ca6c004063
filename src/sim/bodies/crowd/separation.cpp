#include "sim/bodies/crowd/separation.h"

#include "sim/bodies/body_kind.h"
#include "sim/collision/nearby.h"
#include "sim/state/chunks.h"

namespace bestiary::sim {
namespace {

static_assert(Strides::capacity == chunk_size);

// A body stops walking when its overlaps add up to this share of its width.
constexpr Fixed jam = 0.375;

// Bodies on one spot feel the same pressure and would never part, so each gets a nudge of its own.
Pressure scatter(const Simulation& sim, Slot slot, Pressure pressure) {
    const std::uint64_t bits = scramble(static_cast<std::uint64_t>(sim.globals.clock) << 32 | sim.seniority(slot));
    const Vec2 way = unit_vector({static_cast<std::uint16_t>(bits)}) * Fixed::from_raw(pressure.crowding / 16);
    return {pressure.x + way.x.raw, pressure.y + way.y.raw, pressure.crowding};
}

bool is_pushed(const Game& game, const SpatialHashDef& grid) {
    return std::any_of(grid.kinds.begin(), grid.kinds.end(),
                       [&](KindId id) { return operations_of(game.kind(id)).is_pushed_by_crowd; });
}

}  // namespace

void measure_pressures(Simulation& sim) {
    const std::vector<SpatialHashDef>& defs = sim.game->spatial_hashes;
    for (std::size_t index = 0; index < defs.size(); ++index) {
        if (defs[index].crowd != no_crowd) refresh_spatial_hash(sim, index);
    }
    for (std::size_t index = 0; index < defs.size(); ++index) {
        SpatialHash& grid = sim.spatial_hashes[index];
        if (defs[index].crowd == no_crowd || !grid.fresh || !is_pushed(*sim.game, defs[index])) continue;
        grid.pressures.resize(grid.slots.size());
        in_ranges(sim, grid.slots.size(), [&](std::size_t begin, std::size_t end) {
            std::fill(grid.pressures.data() + begin, grid.pressures.data() + end, Pressure{});
            each_spatial_hash_of_crowd(sim, index, [&](std::size_t other) {
                add_pressures(grid, begin, end, sim.spatial_hashes[other], defs[other].widest.raw / 2);
            });
        });
    }
}

void jostle(const Simulation& sim, const Kind& kind, std::span<const Slot> slots, Strides& strides) {
    const std::int32_t jammed = std::max((crowd_width(kind) * jam).raw, 1);
    const Pressure* const pressures =
        kind.physics.crowd == no_crowd ? nullptr : sim.spatial_hashes[kind.physics.spatial_hash].pressures.data();
    const std::uint32_t* const places = sim.index_in_spatial_hash.data();
    for (std::size_t i = 0; i < slots.size(); ++i) {
        Pressure pressure = pressures == nullptr ? Pressure{} : pressures[places[slots[i]]];
        if (pressure.crowding >= 2 * jammed) pressure = scatter(sim, slots[i], pressure);
        strides.across.shove[i] = pressure.x;
        strides.down.shove[i] = pressure.y;
        strides.crowding[i] = pressure.crowding;
    }
    const Size level = sim.level().size;
    yield_to_pressures(strides, slots.size(),
                       {.jam = jammed,
                        .furthest = kind.uses.moves ? crowd_width(kind).raw / 4 : 0,
                        .tile = sim.game->tile_size,
                        .across = {kind.physics.box.x.raw, kind.physics.box.right().raw - 1, Fixed(level.width).raw},
                        .down = {kind.physics.box.y.raw, kind.physics.box.bottom().raw - 1, Fixed(level.height).raw}});
}

}  // namespace bestiary::sim
