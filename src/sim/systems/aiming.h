// Turns a player's mouse or aiming stick into a direction in the level.
#pragma once

#include "sim/state/simulation.h"

namespace bestiary::sim {

// Returns the value of the word `aim` for a creature, as a direction on the ground.
Angle aim_of(const Simulation& sim, Slot slot);

}  // namespace bestiary::sim
