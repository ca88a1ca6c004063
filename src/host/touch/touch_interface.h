// Shows the HUD, the screens and speech on a touch screen, and turns touches on them into ordinary input.
//
// They are drawn at the window's own resolution, where touch_layout.h puts them. A tap on a menu item is reported to
// the simulation as a tap at the place where the simulation has that item. The simulation therefore knows nothing of
// phones, and a recording that was made on one plays anywhere.
#pragma once

#include <optional>
#include <vector>

#include <bestiary/world.h>

#include "host/touch/touch_layout.h"

namespace bestiary::host {

// An event, with its position in the game's logical pixels.
struct PointedEvent {
    WindowEvent event;
    Point pointer;
};

class TouchInterface {
public:
    // Replaces `picture` with the game's level, and `front` with its interface at the size of the window.
    void draw(const World& world, const DrawOptions& options, const TouchScreen& device, const Viewport& viewport,
              DrawList& picture, DrawList& front);

    // Appends to `events` what the game should receive for this event, which may be nothing. Touches refer to what
    // `draw` showed last. On a screen that has buttons, a tap counts when the finger lifts, because a finger that moves
    // first is scrolling or has changed its mind.
    void handle(const WindowEvent& event, std::vector<PointedEvent>& events);

private:
    // A menu item or a button: where it is drawn, and where the simulation has it.
    struct Target {
        Rect box;        // In the window's pixels.
        Rect simulated;  // In logical pixels.
    };

    struct Press {
        Point start;
        int start_scroll = 0;
        int start_row = 0;
        bool scrolls = false;
    };

    void add_targets(const TouchLayout& layout);
    TouchLayout scrolled_layout(const TouchLayouter& layouter, const OpenScreen& open);
    void draw_scroll_bar(const TouchLayout& layout, Color color, DrawList& front) const;
    const Target* target_at(Point pixel) const;
    Point logical(Point pixel) const;

    Viewport viewport_;
    double point_ = 1;  // The window's pixels for each point (CSS pixel).
    std::vector<Target> targets_;
    // Where the simulation has buttons and a scroll bar, which a touch that misses every target must miss too.
    std::vector<Rect> avoided_;
    bool taps_on_lift_ = false;
    std::optional<Press> press_;

    std::optional<ScreenId> top_screen_;  // The screen that the values below belong to.
    int selected_ = -1;
    int scroll_ = 0;    // How far it is scrolled, in the window's pixels.
    int overflow_ = 0;  // The most that it can scroll.
    ScrollList list_;   // Its menu's list, if that scrolls by itself.
};

}  // namespace bestiary::host
