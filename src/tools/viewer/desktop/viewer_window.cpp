// The viewer in a real window.
#include <bestiary/threads.h>
#include <bestiary/tools/viewer.h>

#include "host/desktop/windowed.h"
#include "tools/viewer/viewer.h"

namespace bestiary {

using namespace tools;

namespace {

// False once it is closed.
bool read_viewer_keys(Window& window, Viewer& viewer) {
    while (const std::optional<WindowEvent> event = window.poll()) {
        if (event->type == WindowEvent::Type::button_down && event->button == Button::f11) window.toggle_full_screen();
        if (!viewer.hear(*event)) return false;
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
    DrawList list;
    for (std::chrono::nanoseconds drawn = window.now(), looked = drawn; read_viewer_keys(window, viewer);) {
        const std::chrono::nanoseconds now = window.now();
        viewer.advance(
            std::chrono::duration<double>(std::min<std::chrono::nanoseconds>(now - std::exchange(drawn, now), 1s))
                .count());
        if (options.reload && now - looked > 100ms) {
            looked = now;
            std::optional<Result<Exhibit>> again = options.reload();
            if (again && *again) viewer.replace(std::move(**again));
            if (again && !*again) viewer.complain(again->problems());
        }
        const Size size = window.pixels();
        viewer.draw(size, list);
        if (Result<Done> shown =
                opened->display->show(viewer.content(), list, {0, 0, size.width, size.height}, nullptr);
            !shown)
            return shown;
    }
    return Done{};
}

}  // namespace bestiary
