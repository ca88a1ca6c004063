// Finds the outer sides of what collides in a level. The cuts between tiles, and between the pieces of a shape, are
// left out, so that a wall has the outline with which it was drawn.
#pragma once

#include <functional>

#include "draw/layer.h"
#include "sim/state/simulation.h"

namespace bestiary::draw {

// Takes one side of a piece, in ground coordinates. The sides go clockwise. A piece with no thickness has only one, for
// which `is_line` is true.
using SideVisitor = std::function<void(Vec2 from, Vec2 to, bool is_line)>;

// Visits the outer sides of those parts of one tile that have this type of collision. The tile must be in the level.
void each_exposed_side(const Simulation& sim, Point tile, Collision collision, const SideVisitor& visit);

}  // namespace bestiary::draw
