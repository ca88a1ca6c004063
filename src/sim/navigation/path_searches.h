// Finds paths for the walkers that no flow field serves. One long search runs at a time, over several ticks if need be,
// and the walkers that wait behind it try short searches meanwhile.
#pragma once

#include "sim/state/simulation.h"

namespace bestiary::sim {

// The cells that may be searched in one tick: by the long searches in turn, and by the short tries for walkers that are
// waiting.
inline constexpr int path_effort = 4096;
inline constexpr int short_search_effort = 2048;

// Gives the path to its walker, in place of any that it has.
void store_path(Simulation& sim, const Path& path);
void drop_unused_paths(Simulation& sim);
// Searches for the creatures that have asked for a path of their own, within this tick's effort.
void search_paths(Simulation& sim, const std::vector<Slot>& requesters);

// Starts a search for one creature's path. It returns false if there is no open cell for it to start from. It
// subtracts what it has used from `effort`.
bool begin_path_search(Simulation& sim, DistanceField& field, Slot slot, Vec2 goal, int& effort);

}  // namespace bestiary::sim
