// A Preview is the thing that the viewer shows: either a creature's animation clips or a set of levels. Both are drawn
// by the game's own drawing code, but no ticks are played, so creatures do not act.
#pragma once

#include <cmath>
#include <memory>
#include <string>

#include <bestiary/draw.h>
#include <bestiary/tools/exhibit.h>

#include "core/text.h"
#include "tools/layer.h"

namespace bestiary::tools {

// Writes a number for the status line, with at most two decimals.
inline std::string status_number(double value) {
    return core::decimal_text(Number::from_raw(std::llround(value * 100) * (Number::one / 100)));
}

// The viewer's position in a preview. It is used to restore that position after the file has been edited and reloaded.
struct Bookmark {
    std::string clip;
    Angle direction;
    std::uint32_t step = 0;  // The position in the clip's cycle of frames.
    // An index into the exhibit's `levels`, which may not be the level's number in the game.
    int level = 0;
    std::optional<FloatPair> middle;     // The centre of the view, in the pixels of the level's picture.
    std::optional<std::string> palette;  // The palette that the user has chosen. It is empty for the art's own colours.
};

class Preview {
public:
    virtual ~Preview() = default;

    // Handles a key press. `arrow` is the direction of an arrow key, and `page` is for Page Up, Page Down and Tab. Each
    // number is -1, 0 or 1.
    virtual void press(Point arrow, int page) = 0;
    // Shows the creature in its next palette, if it has any.
    virtual void next_palette() {}
    // Scrolls the view by this many of the game's pixels.
    virtual void pan(double /*across*/, double /*down*/) {}
    // Follows a finger or the mouse, which has moved this far, in points (what a browser calls CSS pixels). `scale` is
    // the game's pixels for each point.
    virtual void drag(double across, double down, double scale) = 0;
    // Advances the animation. `time` is in the raw units of Time.
    virtual void advance(double time) = 0;
    // Moves the paused animation forward or back by whole frames. For a level, a frame is 50 ms.
    virtual void step(int frames) = 0;

    virtual Bookmark bookmark() const = 0;
    // Returns the size, in the game's pixels, that the initial zoom should fit into the window.
    virtual Size extent() const = 0;
    virtual std::string status() const = 0;
    // Returns the help text for the keys that this preview handles.
    virtual std::string keys() const = 0;
    // Returns the help text for a touch screen.
    virtual std::string gestures() const = 0;
    virtual void draw(Size size, bool with_boxes, DrawList& list) = 0;
};

std::unique_ptr<Preview> creature_preview(const Exhibit& exhibit, const Bookmark& from);
std::unique_ptr<Preview> level_preview(const Exhibit& exhibit, const Bookmark& from);

inline std::unique_ptr<Preview> make_preview(const Exhibit& exhibit, const Bookmark& from = {}) {
    return (exhibit.creature != KindId::none ? creature_preview : level_preview)(exhibit, from);
}

// Adds `by` to an index, and wraps around at `count`, which must not be 0. `by` must not be less than `-count`.
inline std::size_t wrapped(std::size_t index, int by, std::size_t count) { return (index + count + by) % count; }

}  // namespace bestiary::tools
