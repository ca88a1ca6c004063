// Raises the resolution of a zoomed frame. At a zoom such as 1.5, one pixel of the level covers one and a half of the
// game's pixels, and looks soft. A window has pixels to spare, with which it can be sharp.
#pragma once

#include <bestiary/draw_list.h>

#include "draw/layer.h"

namespace bestiary::draw {

// Returns the whole number by which the list's size is best multiplied, to be shown in `window` pixels.
int best_resolution(const DrawList& list, Size window);
// Multiplies the size of a list, and all that is in it.
void raise_resolution(DrawList& list, int times);

}  // namespace bestiary::draw
