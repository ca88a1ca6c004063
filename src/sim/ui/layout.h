// Where the HUD and the screens put things, in logical pixels. It belongs to the simulation because taps depend on it.
#pragma once

#include <array>

#include "model/text.h"
#include "sim/state/simulation.h"

namespace bestiary::sim {

struct Placed {
    const Element* element = nullptr;
    Rect box;         // With the margin of its plate, if it has one.
    Rect inner;       // What it shows.
    int choice = -1;  // Its place in the menu, if it is in one.
    bool has_plate = false;
};

// Those that show now.
struct Layout {
    std::array<Placed, 2 * limits::elements> all;
    std::size_t count = 0;

    const Placed* begin() const { return all.data(); }
    const Placed* end() const { return all.data() + count; }
};

Layout lay_out_hud(const Simulation& sim);
Layout lay_out_screen(const Simulation& sim, const OpenScreen& open);
bool shows_hud(const Simulation& sim);
bool is_shown(const Simulation& sim, const Element& element);

// The parts of an element, from left to right. One that is missing has no width.
struct Parts {
    int icons = 0;
    int full_icons = 0;
    Size icon;
    Size bar;  // Or the map.
    Size text;
    std::array<PlaceholderValue, limits::holes> holes;
    int gap = 0;

    int icons_width() const { return icons * icon.width; }
    Size size() const;
};

// Its holes are the rules of `self`.
Parts parts_of(const Simulation& sim, const Element& element, Slot self = game_slot);

}  // namespace bestiary::sim
