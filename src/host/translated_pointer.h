// The player sees menus laid out for their own language, but the simulation lays them out in the source language. So a
// click is reported where the simulation has the item that was clicked, and a recording verifies in any language.
#pragma once

#include "host/layer.h"
#include "sim/state/simulation.h"

namespace bestiary::host {

// Converts a point of the picture to the point that hits the same thing in the simulation's layout. Both are in logical
// pixels.
Point simulated_point(const Simulation& sim, Point shown);

}  // namespace bestiary::host
