// Free bodies: they walk as their rules wish, drift when pushed, and slide along walls.
#pragma once

#include "sim/simulation.h"

namespace bestiary {

// In pixels a tick, and pixels a tick each tick.
Fixed speed_of(const Simulation& sim, Slot slot);
Fixed acceleration_of(const Simulation& sim, Slot slot);

void move_bodies(Simulation& sim);

}  // namespace bestiary
