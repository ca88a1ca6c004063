#pragma once

#include "sim/simulation.h"

namespace bestiary {

// Lists the doors and blocks that platformers' maps should know: solid creatures that stand still on whole tiles.
void note_obstacles(Simulation& sim);

}  // namespace bestiary
