// Chooses, in a level of whole tiles, which walkers search on the fine grid.
//
// A search by whole tiles counts every tile that a solid creature overlaps as blocked, so it misses the gaps that such
// creatures leave. It is much the cheaper, so a walker gets Flag::needs_fine_grid only when that search has no path for
// it, and loses the flag when it stops walking or has such a path again.
#pragma once

#include <array>

#include "sim/state/simulation.h"

namespace bestiary::sim {

// For each flow field, the furthest part that any walker needs: `near`, `far` or `further`.
using FieldNeeds = std::array<PathRequest::Of, max_flow_fields>;

// Call this before the fields are updated. It moves to the fine grid each walker for which a finished field has no
// direction, and moves back those that no longer need it. It adds to `needs` the whole-tile fields that must stay up to
// date to show when a walker can go back.
void review_grids(Simulation& sim, FieldNeeds& needs);
// Call this after the fields are updated. It moves to the fine grid the walkers whose field leads to a dead end.
void avoid_dead_ends(Simulation& sim);
// Whether solid creatures may leave this walker a gap that a search by whole tiles misses.
bool may_have_gaps(const Simulation& sim, Slot slot);
// Moves to the fine grid a walker whose own search has failed, if a gap could help it. It returns whether it did, and
// subtracts what it has used from `effort`.
bool try_fine_grid(Simulation& sim, Slot slot, const SearchQuery& failed, int& effort);

}  // namespace bestiary::sim
