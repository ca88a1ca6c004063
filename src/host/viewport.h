// Fits a game's screen into a window of any size, by scaling and then letterboxing, cropping or expanding the view.
#pragma once

#include "host/layer.h"
#include "model/game.h"

namespace bestiary::host {

struct Viewport {
    Size screen;       // The game's logical size.
    Size view;         // The logical size that is drawn. It exceeds `screen` with `fit = "expand"`.
    Rect destination;  // Where the view is drawn, in the window's pixels.

    // Converts a pixel of the window to the game's logical pixels. A pixel in a black bar gives the nearest pixel of
    // the view.
    Point logical(Point pixel) const;
};

Viewport fit_viewport(const Game& game, Size window);

}  // namespace bestiary::host
