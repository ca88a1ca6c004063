// Implements `view`, which runs the Viewer in a desktop window and reloads its file when that changes.
#include <bestiary/threads.h>
#include <bestiary/tools/viewer.h>

#include "host/desktop/windowed.h"
#include "tools/viewer/viewer.h"

namespace bestiary {

using namespace tools;

namespace {

// Passes the window's events to the viewer. Returns false once the viewer should close.
bool read_viewer_keys(Window& window, Viewer& viewer) {
    while (const std::optional<WindowEvent> event = window.poll()) {
        if (event->type == WindowEvent::Type::button_down && event->button == Button::f11) window.toggle_full_screen();
        if (!viewer.handle(*event)) return false;
    }
    return true;
}

}  // namespace

Result<Done> view(Exhibit exhibit, const ViewOptions& options) {
    using namespace std::chrono_literals;
    const std::unique_ptr<Workers> workers = make_thread_pool(0);
    const Result<GameWindow> opened =
        open_game_window(exhibit.content, options.renderer, *workers, WindowDef{exhibit.title, {1120, 720}});
    if (!opened) return opened.problems();
    Window& window = opened->window();
    Viewer viewer(std::move(exhibit), options.level);
    for (std::chrono::nanoseconds last_reload = window.now(); read_viewer_keys(window, viewer);) {
        if (options.reload && window.now() - last_reload > 100ms) {
            last_reload = window.now();
            std::optional<Result<Exhibit>> again = options.reload();
            if (again && *again) viewer.replace(std::move(**again));
            if (again && !*again) viewer.show_errors(again->problems());
        }
        if (Result<Done> shown = viewer.show(window, *opened->display); !shown) return shown;
    }
    return Done{};
}

}  // namespace bestiary
