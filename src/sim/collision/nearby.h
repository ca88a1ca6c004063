// Who is near a place.
#pragma once

#include "sim/state/simulation.h"

namespace bestiary::sim {

// So few are quicker to go through than to look up.
inline constexpr std::size_t few_creatures = 32;

// As a tick begins. After it the grids are the same, whether or not the world came from a snapshot.
void renew_spatial_hashes(Simulation& sim);
// If a creature of it has come, gone or moved since it was made.
void refresh_spatial_hash(Simulation& sim, std::size_t grid);

inline void invalidate_spatial_hash(Simulation& sim, const Kind& kind) {
    sim.spatial_hashes[kind.physics.spatial_hash].fresh = false;
}

// Calls `visit(index)` for the grids of this one's crowd, which lie side by side.
template <typename Visit>
void each_spatial_hash_of_crowd(const Simulation& sim, std::size_t grid, Visit visit) {
    const std::vector<SpatialHashDef>& defs = sim.game->spatial_hashes;
    const CrowdId crowd = defs[grid].crowd;
    while (grid > 0 && defs[grid - 1].crowd == crowd) --grid;
    for (; grid < defs.size() && defs[grid].crowd == crowd; ++grid) {
        if (sim.spatial_hashes[grid].fresh) visit(grid);
    }
}

inline const SpatialHash* spatial_hash_for(const Simulation& sim, KindId kind) {
    const SpatialHash& grid = sim.spatial_hashes[sim.game->kind(kind).physics.spatial_hash];
    return grid.fresh && sim.all(kind).size() > few_creatures ? &grid : nullptr;
}

// Calls `visit(slot)`, while the tick's effort lasts, for at least each of this kind whose position is within `margin`
// of the box, or was at any moment of its last move.
template <typename Visit>
void each_near(const Simulation& sim, KindId kind, const Box& box, Fixed margin, Visit visit) {
    const SpatialHash* grid = spatial_hash_for(sim, kind);
    if (grid == nullptr) {
        if (!sim.spend(sim.all(kind).size())) return;
        for (const Slot slot : sim.all(kind)) visit(slot);
        return;
    }
    if (!sim.spend(0)) return;
    margin += grid->travel + grid->slack;
    sim.spend(grid->each_within({box.x - margin, box.y - margin}, {box.right() + margin, box.bottom() + margin},
                                [&](std::size_t index) {
                                    const Slot slot = grid->slots[index];
                                    if (sim.creatures.kind[slot] == kind) visit(slot);
                                }));
}

}  // namespace bestiary::sim
