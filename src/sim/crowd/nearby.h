// Who is near a place.
#pragma once

#include "sim/simulation.h"

namespace bestiary {

// So few are quicker to go through than to look up.
inline constexpr std::size_t few_creatures = 32;

// As a tick begins. After it the grids are the same, whether or not the world came from a snapshot.
void renew_grids(Simulation& sim);
// If a creature of it has come, gone or moved since it was made.
void refresh_grid(Simulation& sim, std::size_t grid);

inline void outdate_grid(Simulation& sim, const Kind& kind) { sim.grids[kind.grid].fresh = false; }

// Calls `visit(index)` for the grids of this one's crowd, which lie side by side.
template <typename Visit>
void each_grid_of_crowd(const Simulation& sim, std::size_t grid, Visit visit) {
    const std::vector<GridDef>& defs = sim.game->grids;
    const CrowdId crowd = defs[grid].crowd;
    while (grid > 0 && defs[grid - 1].crowd == crowd) --grid;
    for (; grid < defs.size() && defs[grid].crowd == crowd; ++grid) {
        if (sim.grids[grid].fresh) visit(grid);
    }
}

inline const Grid* grid_for(const Simulation& sim, KindId kind) {
    const Grid& grid = sim.grids[sim.game->kind(kind).grid];
    return grid.fresh && sim.all(kind).size() > few_creatures ? &grid : nullptr;
}

// Calls `visit(slot)`, while the tick's effort lasts, for at least each of this kind whose position is within `margin`
// of the box, or was at any moment of its last move.
template <typename Visit>
void each_near(const Simulation& sim, KindId kind, const Box& box, Fixed margin, Visit visit) {
    const Grid* grid = grid_for(sim, kind);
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

}  // namespace bestiary
