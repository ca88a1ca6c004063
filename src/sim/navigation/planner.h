// Serves what walkers needed in this tick, with a bounded amount of searching.
#pragma once

#include "sim/simulation.h"

namespace bestiary {

// In places, for one tick: for each field's near chart, for all far charts, and for all errands.
inline constexpr int near_effort = 1024;
inline constexpr int far_effort = 4096;
inline constexpr int errand_effort = 4096;

void plan_ways(Simulation& sim);

// Starts Navigation::errand for this creature. False if there is no open place for it to set out from.
bool begin_errand(Simulation& sim, Slot slot, Vec2 goal);

}  // namespace bestiary
