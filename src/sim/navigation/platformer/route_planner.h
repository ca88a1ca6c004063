// The system that plans platformers' routes. It does a limited amount of work in each tick, and the creatures that have
// asked for a route take turns.
#pragma once

#include "sim/state/simulation.h"

namespace bestiary::sim {

// Returns the creature's route, or null if it has not been finding paths lately.
const Route* route_of(const Simulation& sim, Slot slot);
// Returns the creature's route, and gives it an empty one if need be.
Route& take_route(Simulation& sim, Slot slot);

// Answers what path followers have asked for in this tick. Call it after the bodies have moved.
void plan_platformer_routes(Simulation& sim);

}  // namespace bestiary::sim
