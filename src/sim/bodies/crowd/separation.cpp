#include "sim/bodies/crowd/separation.h"

#include "sim/bodies/body_kind.h"
#include "sim/collision/nearby.h"
#include "sim/state/chunks.h"

namespace bestiary::sim {
namespace {

static_assert(CrowdSteps::capacity == chunk_size);

// A body stops walking when its overlaps add up to this share of its width.
constexpr Fixed jam = 0.375;

// Bodies on the same spot feel the same push and would never part, so each gets a random nudge.
Pressure scatter(const Simulation& sim, Slot slot, Pressure pressure) {
    const std::uint64_t bits = scramble(static_cast<std::uint64_t>(sim.globals.clock) << 32 | sim.seniority(slot));
    const Vec2 nudge = unit_vector({static_cast<std::uint16_t>(bits)}) * Fixed::from_raw(pressure.crowding / 16);
    return {pressure.x + nudge.x.raw, pressure.y + nudge.y.raw, pressure.crowding};
}

bool is_pushed(const Game& game, const SpatialHashDef& hash) {
    return std::any_of(hash.kinds.begin(), hash.kinds.end(),
                       [&](KindId id) { return operations_of(game.kind(id)).is_pushed_by_crowd; });
}

}  // namespace

void measure_pressures(Simulation& sim) {
    const std::vector<SpatialHashDef>& defs = sim.game->spatial_hashes;
    for (std::size_t index = 0; index < defs.size(); ++index) {
        if (defs[index].crowd != no_crowd) refresh_spatial_hash(sim, index);
    }
    for (std::size_t index = 0; index < defs.size(); ++index) {
        SpatialHash& hash = sim.spatial_hashes[index];
        if (defs[index].crowd == no_crowd || !hash.fresh || !is_pushed(*sim.game, defs[index])) continue;
        hash.pressures.resize(hash.slots.size());
        in_ranges(sim, hash.slots.size(), [&](std::size_t begin, std::size_t end) {
            std::fill(hash.pressures.data() + begin, hash.pressures.data() + end, Pressure{});
            each_spatial_hash_of_crowd(sim, index, [&](std::size_t other) {
                add_pressures(hash, begin, end, sim.spatial_hashes[other], defs[other].widest.raw / 2);
            });
        });
    }
}

void separate_crowd(const Simulation& sim, const Kind& kind, std::span<const Slot> slots, CrowdSteps& steps) {
    const std::int32_t jammed = std::max((crowd_width(kind) * jam).raw, 1);
    const Pressure* const pressures =
        kind.physics.crowd == no_crowd ? nullptr : sim.spatial_hashes[kind.physics.spatial_hash].pressures.data();
    const std::uint32_t* const indices = sim.index_in_spatial_hash.data();
    for (std::size_t i = 0; i < slots.size(); ++i) {
        Pressure pressure = pressures == nullptr ? Pressure{} : pressures[indices[slots[i]]];
        if (pressure.crowding >= 2 * jammed) pressure = scatter(sim, slots[i], pressure);
        steps.across.push[i] = pressure.x;
        steps.down.push[i] = pressure.y;
        steps.crowding[i] = pressure.crowding;
    }
    const Size level = sim.level().size;
    apply_pressures(steps, slots.size(),
                    {.jam = jammed,
                     .furthest = kind.uses.moves ? crowd_width(kind).raw / 4 : 0,
                     .tile = sim.game->tile_size,
                     .across = {kind.physics.box.x.raw, kind.physics.box.right().raw - 1, Fixed(level.width).raw},
                     .down = {kind.physics.box.y.raw, kind.physics.box.bottom().raw - 1, Fixed(level.height).raw}});
}

}  // namespace bestiary::sim
