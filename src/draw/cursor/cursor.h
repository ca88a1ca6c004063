// Draws the game's own cursor, which is the key `cursor`. Both functions do nothing if the game has none.
#pragma once

#include "draw/canvas.h"

namespace bestiary::draw {

// Draws a cursor ahead of each player who aims with a stick. It is a part of the level's picture.
void draw_stick_cursors(const Simulation& sim, Canvas& canvas);
// Draws the cursor that follows the mouse, over everything else.
void draw_mouse_cursor(const Simulation& sim, const DevicesInUse& devices, DrawList& list);

}  // namespace bestiary::draw
