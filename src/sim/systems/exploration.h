// Which tiles have been seen, for the map.
#pragma once

#include "sim/state/simulation.h"

namespace bestiary::sim {

void explore(Simulation& sim, Slot seer);

}  // namespace bestiary::sim
