// Lays out the HUD and the screens again for a touch screen, in the window's own pixels.
//
// The simulation's layout is for the game's logical screen, and is the same on every device so that recordings play the
// same everywhere. On a phone it would be too small to read or tap, and partly under the controls. This layout keeps
// each element's anchor and order, but enlarges it, wraps its text and moves it clear of the controls and the notch.
#pragma once

#include <vector>

#include "host/touch/sized_element.h"
#include "host/viewport.h"
#include "platform/window.h"

namespace bestiary::host {

struct TouchLayout {
    // Pictures and strips that span the game's whole screen. They stay with the game's picture, behind the rest.
    std::vector<SizedElement> backdrops;
    std::vector<SizedElement> elements;  // In the order of the simulation's layout.
    Rect scroll_area;                    // The part of the window in which a long screen scrolls.
    int overflow = 0;                    // How far the screen can scroll, in the window's pixels.
    double scale = 1;                    // The window's pixels for each logical pixel of a screen's panel.
    // The rows of the menu that are among `elements`, if only the menu scrolls. Its boxes are in the window's pixels.
    ScrollList list;
    ScrollList simulated_list;
    std::vector<Placed> left_out;  // The elements that have `touch = false`, while the game is played by touch.
};

// Where the player has scrolled a menu's list to.
struct ListPosition {
    int first_row = 0;
    bool shows_selection = false;  // The list must move from there if the selected item is out of view.
};

class TouchLayouter {
public:
    TouchLayouter(const Simulation& sim, const TouchScreen& device, const Viewport& viewport,
                  const DevicesInUse& in_use);

    TouchLayout hud() const;
    // A menu that has `rows`, or the items of a table, scrolls by whole rows while the rest stays in place. If a
    // screen's elements do not fit at their anchors even so, they form one column, which may have to scroll.
    TouchLayout screen(const OpenScreen& open, ListPosition position = {}) const;
    // `anchor` is in the pixels of the viewport's view. The bubble keeps clear of `hud` if it can.
    SizedElement bubble(Slot speaker, Point anchor, const TouchLayout& hud) const;

private:
    // Where and how large a layout is made.
    struct Frame {
        Rect area;  // The elements are anchored to its edges.
        double scale = 1;
        std::vector<Rect> obstacles;
        int margin = 0;  // The room that a panel needs around the elements, in logical pixels.
    };

    // Elements that are positioned together.
    struct Group {
        std::vector<SizedElement> elements;
        Rect box;
    };

    // Converts a length in points (CSS pixels) to the window's pixels, rounding up.
    int points(double length) const;
    std::vector<Rect> obstacles(bool with_controls) const;
    std::vector<Placed> take_backdrops(Layout simulated, TouchLayout& layout) const;
    Group stack(std::span<const Placed> items, double scale, Size room) const;
    Group anchor(std::span<const Placed> items, const Frame& frame, int width) const;
    std::optional<Group> place(std::span<const Placed> items, const Frame& frame,
                               std::span<const Rect> obstacles) const;
    bool arrange(std::span<const Placed> items, const Frame& frame, bool centre_first, TouchLayout& layout) const;
    bool arrange_with_list(std::span<const Placed> items, const Frame& frame, ScrollList list, int kept_row,
                           TouchLayout& layout) const;
    void arrange_in_column(std::vector<Placed> items, const Frame& frame, TouchLayout& layout) const;

    const Simulation& sim_;
    const TouchScreen& device_;
    Viewport viewport_;
    DevicesInUse in_use_;
    double picture_scale_;  // The window's pixels for each logical pixel of the game's picture.
    double least_scale_;    // The scale at which the smallest font of the interface is just readable.
    double scale_;          // The scale of the interface, if there is room for it.
    Rect safe_;             // No element leaves this area.
};

}  // namespace bestiary::host
