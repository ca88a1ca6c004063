// The camera. It is part of the simulation, because the point in the level that a tap means depends on it.
#pragma once

#include "sim/state/simulation.h"

namespace bestiary::sim {

// Returns the creature that the camera follows, if there is one. If it frames a group, that is the oldest member.
std::optional<Slot> followed(const Simulation& sim);
// Returns the id of the creature that the camera follows, which is null if there is none.
CreatureId followed_id(const Simulation& sim);

// Puts the camera on its subject at once, as at the start of a level.
void snap_camera(Simulation& sim);
// Keeps the camera still for one tick.
void hold_camera(Simulation& sim);
void move_camera(Simulation& sim);
// Shortens the coming move of each player who would leave the picture of a camera that frames a group.
void apply_leash(Simulation& sim);

// Returns the part of the level's picture that the game's screen shows.
Box visible_area(const Simulation& sim);
// Returns the point in the level that is drawn at this logical pixel. In a first-person game, that is the viewer's
// position.
Vec2 point_under_pixel(const Simulation& sim, Point pixel);
// Returns the logical pixel at which a point in the level is drawn, in a 2D view.
Point pixel_over_point(const Simulation& sim, Vec2 point);

}  // namespace bestiary::sim
