// Grid bodies: they go from the middle of one tile to the middle of the next, and do not stop in between, though they
// may turn back.
#pragma once

#include "sim/state/simulation.h"

namespace bestiary::sim {

Vec2 middle_of_tile(const Simulation& sim, Vec2 point);
// Returns the middle of the tile that the body stands on, or is stepping onto.
Vec2 step_end(const Simulation& sim, Slot slot);
// Returns how far the body still has to go to `step_end`, along its course. It must have a course.
Fixed rest_of_step(const Simulation& sim, Slot slot);
// Whether the body could step one tile in a direction from the middle of a tile.
bool can_step(const Simulation& sim, Slot slot, Vec2 from, GridDirection direction);

void place_grid_body(Simulation& sim, Slot slot, Vec2 wanted);
void move_grid_bodies(Simulation& sim, KindId id);

}  // namespace bestiary::sim
