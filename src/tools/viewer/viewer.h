// The state and the keys of `bestiary view`, which previews a sprite, a creature or a level. A Viewer opens no window
// of its own, so the desktop, the web page and the tests all use it.
#pragma once

#include <array>
#include <set>

#include "host/display.h"
#include "tools/viewer/preview.h"

namespace bestiary::tools {

// An on-screen button, which acts as a key.
struct ViewerButton {
    const char* label;
    const char* key;
};

// From left to right. Each is pressed as `Button::first_touch` plus its index. The touch controls' own pause button
// acts as Space.
inline constexpr std::array<ViewerButton, 6> viewer_buttons{
    {{"Back", "page-up"}, {"Next", "page-down"}, {"Step", "period"}, {"Boxes", "b"}, {"−", "minus"}, {"+", "equals"}}};

class Viewer {
public:
    explicit Viewer(Exhibit exhibit, int level = 0);

    bool can_close = true;  // False in a web page, where the help text must not offer it.

    // Shows a new version of the file. The current clip, scroll position, zoom and speed are preserved.
    void replace(Exhibit exhibit);
    // Shows the first few errors among these problems until the next `replace`.
    void show_errors(const Problems& problems);

    // Handles an input event. Returns false if the viewer should close.
    bool handle(const WindowEvent& event);
    void press(Button key);
    void release(Button key) { held_.erase(key); }
    void advance(double seconds);

    const Content& content() const { return exhibit_.content; }
    std::string status() const;
    std::string help() const;
    // On a touch screen, the text is large enough to read and keeps clear of the controls.
    void draw(Size window, DrawList& list, const std::optional<TouchScreen>& device = {});
    // Advances by the time since the last call, draws, and presents the frame in the window.
    Result<Done> show(const Window& window, Display& display);

private:
    void follow_pointer(const WindowEvent& event);
    double zoom() const;
    void fit(Size window);

    Exhibit exhibit_;
    std::unique_ptr<Preview> preview_;
    std::set<Button> held_;
    std::vector<std::string> errors_;
    std::optional<int> zoom_;  // An index into `zooms`. The first `draw` sets it to fit the window.
    int speed_;                // An index into `speeds`.
    bool is_paused_ = false;
    bool shows_boxes_;
    bool is_touched_ = false;
    double point_ = 1;              // The window's pixels for each point, which is a CSS pixel in a browser.
    std::optional<Point> pointer_;  // Where the finger or the mouse last was, while it is down.
    bool is_dragging_ = false;
    std::optional<std::chrono::nanoseconds> last_shown_;
    DrawList list_;
};

}  // namespace bestiary::tools
