// The logical camera. It belongs to the simulation because the place that a tap means depends on it.
#pragma once

#include "sim/state/simulation.h"

namespace bestiary::sim {

std::optional<Slot> followed(const Simulation& sim);

void snap_camera(Simulation& sim);
void hold_camera(Simulation& sim);
void move_camera(Simulation& sim);
// The place in the level that is drawn at this logical pixel. In the first person it is the viewer's own.
Vec2 place_on_screen(const Simulation& sim, Point pixel);

}  // namespace bestiary::sim
