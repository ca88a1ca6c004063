// Which tiles have been seen, for the map.
#pragma once

#include "sim/simulation.h"

namespace bestiary {

void explore(Simulation& sim, Slot seer);

}  // namespace bestiary
