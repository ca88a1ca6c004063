#pragma once

#include "draw/canvas.h"
#include "sim/collision/shapes.h"

namespace bestiary::draw {

// One pixel wide, and moved by `shift`. Of a sweep it shows the end.
void outline(const Area& area, Vec2 shift, const Quad& look, Canvas& canvas);

// Its corners are on the ground. Two make a line.
void polygon(std::span<const Vec2> corners, Vec2 shift, const Quad& look, Canvas& canvas);

}  // namespace bestiary::draw
