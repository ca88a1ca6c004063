// Lays out the HUD and the screens, in logical pixels. It is part of the simulation, because what a tap hits depends on
// it.
#pragma once

#include <vector>

#include "sim/ui/parts.h"

namespace bestiary::sim {

// One element of the HUD or of a screen, with its position.
struct Placed {
    const Element* element = nullptr;
    Rect box;                      // The element with its background panel, if it has one.
    Rect inner;                    // The content, without the panel's margin.
    int choice = -1;               // Its index in the screen's menu, or -1 if it is not one of the menu's choices.
    const Panel* panel = nullptr;  // Its background. Buttons and a menu's choices always have one.
    bool beside = false;           // It continues the row of the element before it.
    int column = 0;                // Its column, if it is in a grid.
    int list_row = -1;             // Its row in the menu's ScrollList, or -1 if it is not in that list.
    bool is_scrolled_out = false;  // It is not drawn, and its box has a size but no position.

    // Whether it can be tapped: it is a menu item or a button.
    bool is_target() const { return choice >= 0 || element->is_button(); }
    bool shares_grid_with(const Placed& other) const {
        return element->grid != 0 && element->grid == other.element->grid && (choice < 0) == (other.choice < 0);
    }
};

// The part of a menu that can scroll. It runs from the first repeated item to the last, or else is the whole menu.
struct ScrollList {
    int rows = 0;
    int shown = 0;  // How many of the rows are in view.
    int first = 0;  // The first of those.
    Rect box;       // The rows in view.
    Rect track;     // The scroll bar, which is shown only if the list scrolls.

    bool scrolls() const { return shown < rows; }
    // Returns the part of the scroll bar that stands for the rows in view.
    Rect thumb() const;
    // Moves `first` as little as possible to bring a row into view, and keeps it in range. A row of -1 is ignored.
    void bring_into_view(int row);
};

// The elements whose `when` is true.
struct Layout {
    std::vector<Placed> all;
    ScrollList list;
    Rect panel;  // The screen's panel.

    const Placed* begin() const { return all.data(); }
    const Placed* end() const { return all.data() + all.size(); }
};

// A host can lay out a scrolling menu differently, and then shows items that have no position in the simulation's
// layout. So each item can also be tapped in a box of its own, far outside the screen. Two more points there stand for
// the mouse wheel. All of it is ordinary input, which recordings hold.
inline Rect remote_box_of(int choice) { return {-100'000, -100'000 + choice, 2, 1}; }
inline constexpr Point wheel_up_point{-110'000, -100'001};
inline constexpr Point wheel_down_point{-110'000, -100'000};

// These replace the contents of `layout`, and allocate nothing if it has held as many elements before. A layout
// has the same elements in the same order in every language.
void lay_out_hud(const Simulation& sim, Layout& layout, LanguageId language = source_language);
void lay_out_screen(const Simulation& sim, const OpenScreen& open, Layout& layout,
                    LanguageId language = source_language);
Layout lay_out_hud(const Simulation& sim, LanguageId language = source_language);
Layout lay_out_screen(const Simulation& sim, const OpenScreen& open, LanguageId language = source_language);
bool shows_hud(const Simulation& sim);

// Returns the size of an element's box, given that of its content.
Size size_with_margins(const Game& game, const Placed& placed, Size inner);
// Returns the room between the edge of a screen's panel and its elements.
int screen_margin(const Game& game, const Panel& panel);
// Enlarges a size as little as possible, so that a panel of that size has only whole tiles.
Size with_whole_tiles(const Panel& panel, Size size);
// Returns the box of this size that has the same centre as `box`.
Rect centred_on(Rect box, Size size);

}  // namespace bestiary::sim
