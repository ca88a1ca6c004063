#pragma once

#include "draw/canvas.h"
#include "sim/shapes.h"

namespace bestiary {

// One pixel wide, and moved by `shift`. Of a sweep it shows the end.
void outline(const Area& area, Vec2 shift, const Quad& look, Canvas& canvas);

}  // namespace bestiary
