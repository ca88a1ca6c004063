// Fits a game's screen into a window of any size, by scaling and then letterboxing, cropping or expanding the view.
#pragma once

#include "host/layer.h"
#include "model/game.h"
#include "platform/window.h"

namespace bestiary::host {

struct Viewport {
    Size screen;       // The game's logical size.
    Size view;         // The logical size that is drawn. It exceeds `screen` with `fit = "expand"`.
    Rect destination;  // Where the view is drawn, in the window's pixels.

    // Converts a pixel of the window to the game's logical pixels. A pixel in a black bar gives the nearest pixel of
    // the view.
    Point logical(Point pixel) const;
};

// Scales pixel art by a whole number, unless the game has `fit = "cover"` or is larger than the window. A `smooth` game
// gets any scale.
Viewport fit_viewport(const Game& game, Size window);
// Like the function above, but it may also scale pixel art by a whole number times `display_scale` (physical pixels for
// each desktop unit). A letterboxed game fills a window of its own aspect ratio at any scale. Use it only for a display
// that keeps pixels even at any scale.
Viewport fit_viewport(const Game& game, Size window, double display_scale);
// A touch screen is small and its pixels are tiny, so any scale is used. A letterboxed picture keeps clear of the
// notch, and also of the controls where that does not make it smaller.
Viewport fit_viewport(const Game& game, const TouchScreen& device);

// Whether the device is a phone on which the game would be much larger if it were turned by a quarter.
bool is_better_turned(const Game& game, const TouchScreen& device);

}  // namespace bestiary::host
