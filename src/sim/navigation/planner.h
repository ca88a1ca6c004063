// Serves the PathRequests that walkers made in this tick, with a bounded amount of searching. It keeps the flow fields
// up to date, and then searches for single paths.
#pragma once

#include "sim/state/simulation.h"

namespace bestiary::sim {

// The cells that may be searched in one tick: for the near part of each flow field, and for all far parts together.
inline constexpr int near_effort = 1024;
inline constexpr int far_effort = 4096;

void plan_paths(Simulation& sim);

}  // namespace bestiary::sim
