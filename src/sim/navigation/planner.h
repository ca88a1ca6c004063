// Serves what walkers needed in this tick, with a bounded amount of searching.
#pragma once

#include "sim/state/simulation.h"

namespace bestiary::sim {

// In places, for one tick: for each field's near chart, and for all far charts.
inline constexpr int near_effort = 1024;
inline constexpr int far_effort = 4096;

void plan_paths(Simulation& sim);

}  // namespace bestiary::sim
