// Gives one element of the interface a size at which it can be read and tapped on a touch screen.
#pragma once

#include "draw/interface.h"
#include "host/layer.h"

namespace bestiary::host {

// These are in points, which a browser calls CSS pixels. A line of text is at most a third taller than its font's size
// in nearly all fonts, so the letters are at least 12 points.
inline constexpr double min_line_height = 16;
inline constexpr double min_target_size = 44;

struct SizedElement {
    Placed simulated;        // Where the simulation has the element, which is where a tap on it must be reported.
    ElementContent content;  // Its sizes are in the game's logical pixels.
    Size size;               // With its background panel, in logical pixels.
    double scale = 1;        // The window's pixels for each logical pixel.
    Rect box;                // Where the element is drawn, in the window's pixels.

    // Whether it can be tapped: it is a menu item or a button.
    bool is_target() const { return simulated.is_target(); }
};

// Returns the least scale at which the font is readable. `point` is the window's pixels for each point. For pixel art,
// a scale above 1 is rounded up to a whole number, which keeps it sharp.
double readable_scale(const Game& game, std::uint32_t font, double point);

// Fits an element into `room`, which is in the window's pixels, and leaves its box at the origin. Text keeps `scale`
// and is wrapped, so it can end up taller than `room`. A bar gets shorter, and a picture gets smaller. Anything that
// can be tapped is at least `min_target_size` each way.
SizedElement size_element(const Simulation& sim, const Placed& placed, ElementContent content, double scale, Size room,
                          double point);

// Gives an element another size, in logical pixels, and leaves its box at the origin.
void resize(SizedElement& sized, Size size);

// Adds a screen's panel to a list that has the size of the window. It is drawn around `content`, which is in the
// window's pixels.
void draw_sized_panel(const Game& game, const Panel& panel, Rect content, double scale, float opacity, DrawList& list);

// Adds the element to a list that has the size of the window.
void draw_sized(const Simulation& sim, const SizedElement& sized, bool is_selected, float opacity, DrawList& list);

}  // namespace bestiary::host
