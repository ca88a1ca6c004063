// Records which tiles the player has seen, so that the HUD's map can reveal them.
#pragma once

#include "sim/state/simulation.h"

namespace bestiary::sim {

// Marks the tiles near this creature that it has a line of sight to. Apart from a level's first call, each call checks
// only one row in eight. It does nothing if the game has no map in its HUD or screens.
void explore(Simulation& sim, Slot viewer);

}  // namespace bestiary::sim
