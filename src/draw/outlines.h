// Draws the outlines of hitboxes and polygons, one pixel wide, for the debug overlay and the viewer.
#pragma once

#include <span>

#include "draw/canvas.h"
#include "sim/collision/shapes.h"

namespace bestiary::draw {

// Outlines a hitbox, moved by `shift` in picture coordinates. A swept body is shown at the end of its move.
void outline(const Area& area, Vec2 shift, const Quad& look, Canvas& canvas);

// Outlines a polygon whose corners are in ground coordinates, moved by `shift` in picture coordinates. With only two
// corners, it draws a line.
void polygon(std::span<const Vec2> corners, Vec2 shift, const Quad& look, Canvas& canvas);

}  // namespace bestiary::draw
