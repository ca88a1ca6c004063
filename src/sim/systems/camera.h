// The 2D camera. It is part of the simulation, because the point in the level that a tap means depends on it.
#pragma once

#include "sim/state/simulation.h"

namespace bestiary::sim {

// Returns the creature that the camera follows, if there is one.
std::optional<Slot> followed(const Simulation& sim);
// Returns the id of the creature that the camera follows, which is null if there is none.
CreatureId followed_id(const Simulation& sim);

// Puts the camera on its subject at once, as at the start of a level.
void snap_camera(Simulation& sim);
// Keeps the camera still for one tick.
void hold_camera(Simulation& sim);
void move_camera(Simulation& sim);
// Returns the point in the level that is drawn at this logical pixel. In a first-person game, that is the viewer's
// position.
Vec2 point_under_pixel(const Simulation& sim, Point pixel);

}  // namespace bestiary::sim
