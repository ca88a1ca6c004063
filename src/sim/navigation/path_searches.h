// Ways for walkers whom no field serves. One long search goes on at a time, and short ones overtake it.
#pragma once

#include "sim/state/simulation.h"

namespace bestiary::sim {

// In places, for one tick: for the errands whose turn it is, and for a glance at those that wait.
inline constexpr int errand_effort = 4096;
inline constexpr int glance_effort = 2048;

void drop_unused_routes(Simulation& sim);
// Searches for the creatures that have asked for a path of their own.
void run_errands(Simulation& sim, const std::vector<Slot>& askers);

// Starts a search for this creature. False if there is no open place for it to set out from.
bool begin_errand(Simulation& sim, DistanceField& chart, Slot slot, Vec2 goal);

}  // namespace bestiary::sim
