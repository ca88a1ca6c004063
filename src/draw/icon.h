// Draws a game's icon, for its window, its web page and its Windows program.
#pragma once

#include <bestiary/content.h>
#include <bestiary/image.h>

#include "draw/layer.h"

namespace bestiary::draw {

// Returns the icon as a square of `side` pixels, with straight alpha. It shows the art of the key `icon`, or else the
// idle pose of the first kind of player that has art. The image is empty if the game has neither.
Image draw_icon(const Content& content, int side);

}  // namespace bestiary::draw
