// The state and the keys of `bestiary view`, which previews a sprite, a creature or a level. A Viewer opens no window
// of its own, so the desktop, the web page and the tests all use it.
#pragma once

#include <set>

#include "host/display.h"
#include "tools/viewer/preview.h"

namespace bestiary::tools {

class Viewer {
public:
    explicit Viewer(Exhibit exhibit, int level = 0);

    // Shows a new version of the file. The current clip, scroll position, zoom and speed are preserved.
    void replace(Exhibit exhibit);
    // Shows the errors among these problems until the next `replace`.
    void show_errors(const Problems& problems);

    // Handles an input event. Returns false if the viewer should close.
    bool handle(const WindowEvent& event);
    void press(Button key);
    void release(Button key) { held_.erase(key); }
    void advance(double seconds);

    const Content& content() const { return exhibit_.content; }
    std::string status() const;
    void draw(Size window, DrawList& list);
    // Advances by the time since the last call, draws, and presents the frame in the window.
    Result<Done> show(const Window& window, Display& display);

private:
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
    std::optional<std::chrono::nanoseconds> last_shown_;
    DrawList list_;
};

}  // namespace bestiary::tools
