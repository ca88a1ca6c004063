// How a game's screen sits in a window of any shape.
#pragma once

#include "host/layer.h"
#include "model/game.h"

namespace bestiary::host {

struct Viewport {
    Size screen;       // The game's logical size.
    Size view;         // What is drawn: the screen, or more around it.
    Rect destination;  // Where that goes, in the window's pixels.

    // The logical pixel under a pixel of the window; for one in a bar, the nearest.
    Point logical(Point pixel) const;
};

Viewport fit_viewport(const Game& game, Size window);

}  // namespace bestiary::host
