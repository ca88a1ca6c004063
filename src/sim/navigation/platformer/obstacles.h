#pragma once

#include "sim/state/simulation.h"

namespace bestiary::sim {

// Lists the doors and blocks that platformers' maps should know: solid creatures that stand still on whole tiles.
void note_obstacles(Simulation& sim);

}  // namespace bestiary::sim
