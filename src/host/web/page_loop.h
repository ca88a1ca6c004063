// The start-up and the main loop that a game's web page and the viewer's web page share.
#pragma once

#include <functional>

#include "host/gl_display.h"
#include "host/web/later_parts.h"

namespace bestiary::host {

struct OpenedPage {
    const Content& content;
    Window& window;
    GlDisplay& display;
    LaterParts& parts;
};

// Loads the page's bundle, sets up WebGL on the canvas, and calls `start`, which should end by calling `run_frames`.
// This function returns only if start-up fails. It then shows the problems in the page, and returns the exit status 1.
int run_page(const Extensions& extensions, const std::function<Problems(const OpenedPage&)>& start);

// Hands control to the browser, which calls `frame` for each animation frame until `frame` returns false. The stack is
// not unwound, so `frame` may refer to its callers' local variables. `save_only` is true in the extra calls that the
// page makes when it is being hidden or has got the storage lock: such a call must neither play nor draw.
[[noreturn]] void run_frames(std::function<bool(bool save_only)> frame);

}  // namespace bestiary::host
