// Lets platformer pathfinding treat doors and blocks as tiles.
#pragma once

#include "sim/state/simulation.h"

namespace bestiary::sim {

// Updates Navigation::obstacles with the solid creatures that stand still on whole tiles. A change makes the navigation
// graphs stale.
void update_obstacles(Simulation& sim);

}  // namespace bestiary::sim
