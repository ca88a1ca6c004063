// Lays out the HUD and the screens, in logical pixels. It is part of the simulation, because what a tap hits depends on
// it.
#pragma once

#include <array>

#include "model/text.h"
#include "sim/state/simulation.h"

namespace bestiary::sim {

// One element of the HUD or of a screen, with its position.
struct Placed {
    const Element* element = nullptr;
    Rect box;         // The element with its background panel, if it has one.
    Rect inner;       // The content, without the panel's margin.
    int choice = -1;  // Its index in the screen's menu, or -1 if it is not one of the menu's choices.
    // Whether it has a background panel, as buttons and a menu's choices do.
    bool has_plate = false;
};

// The elements that are visible now.
struct Layout {
    std::array<Placed, 2 * limits::elements> all;
    std::size_t count = 0;

    const Placed* begin() const { return all.data(); }
    const Placed* end() const { return all.data() + count; }
};

// Margins and gaps are measured in units of this many pixels, so that it suits any size of screen.
int spacing_unit(const Game& game);

Layout lay_out_hud(const Simulation& sim);
Layout lay_out_screen(const Simulation& sim, const OpenScreen& open);
bool shows_hud(const Simulation& sim);
bool is_shown(const Simulation& sim, const Element& element);

// The sizes of an element's parts, which are drawn from left to right. A part that is missing has no width.
struct Parts {
    int icons = 0;
    int full_icons = 0;
    Size icon;
    Size bar;  // The size of the bar or of the map.
    Size text;
    std::array<PlaceholderValue, limits::placeholders> placeholders;
    int gap = 0;

    int icons_width() const { return icons * icon.width; }
    Size size() const;
};

// Measures an element. The placeholders in its text are evaluated for the creature `self`, which by default is the
// hidden one that runs the game's rules.
Parts parts_of(const Simulation& sim, const Element& element, Slot self = game_slot);

}  // namespace bestiary::sim
