// Free bodies: they walk in any direction, drift when they are pushed, and slide along walls.
#pragma once

#include "sim/state/simulation.h"

namespace bestiary::sim {

void place_free_body(Simulation& sim, Slot slot, Vec2 wanted);
void move_free_bodies(Simulation& sim, KindId id);

}  // namespace bestiary::sim
