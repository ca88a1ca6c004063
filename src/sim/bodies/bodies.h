// Free bodies: they walk as their rules wish, drift when pushed, and slide along walls. Riders go with their owners.
// Platformers are in side/, and grid bodies in grid/.
#pragma once

#include "sim/state/simulation.h"

namespace bestiary::sim {

// In pixels a tick, and pixels a tick each tick.
Fixed speed_from(Value per_second);
Fixed acceleration_from(Value per_second);
Fixed speed_of(const Simulation& sim, Slot slot);
Fixed acceleration_of(const Simulation& sim, Slot slot);

// How far a body is pushed out of a solid creature in one tick, beyond the distance that the solid itself has moved.
// A body that is squeezed against a wall thus slides out, where the shortest way out would throw it.
inline constexpr Fixed squeeze_speed = 2;

// Inside the level and, if it walks, out of walls and solid creatures.
void place_body(Simulation& sim, Slot slot, Vec2 wanted);
void move_bodies(Simulation& sim);

}  // namespace bestiary::sim
