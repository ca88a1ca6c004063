// Draws the darkness of a fade, a wipe or an iris.
#pragma once

#include <bestiary/draw.h>

#include "draw/layer.h"
#include "sim/state/simulation.h"

namespace bestiary::draw {

// Covers as much of the list as the darkness calls for. `picture` is the box of the list in which the level is
// shown.
void draw_darkness(const Simulation& sim, const DrawOptions& options, Rect picture, DrawList& list);

}  // namespace bestiary::draw
