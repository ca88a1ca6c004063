#include "player/desktop/windowed.h"

#include "player/desktop/lent_workers.h"
#include "player/desktop/soft_display.h"
#include "player/frame_loop.h"
#include "player/gl_display.h"
#include "player/kept_file.h"
#include "player/viewer/viewer.h"

namespace bestiary {
namespace {

Result<Opened> open_gl(const Content& content, const WindowDef& def, GlUse use) {
    Result<WindowWith<GlSurface>> window = open_gl_window(def.title, def.size, use);
    if (!window) return window.problems();
    auto display = std::make_unique<GlDisplay>(*window->window, *window->surface);
    if (const Result<Done> prepared = display->prepare(content); !prepared) return prepared.problems();
    return Opened{.gl = std::move(*window), .display = std::move(display)};
}

// False once it is closed.
bool read_viewer_keys(Window& window, Viewer& viewer) {
    while (const std::optional<WindowEvent> event = window.poll()) {
        if (event->type == WindowEvent::Type::button_down && event->button == Button::f11) window.toggle_full_screen();
        if (!viewer.hear(*event)) return false;
    }
    return true;
}

}  // namespace

Result<Opened> open_display(const Content& content, RendererKind renderer, Workers& workers,
                            const std::optional<WindowDef>& own) {
    const WindowDef def = own.value_or(WindowDef{content.name(), content.size()});
    if (renderer == RendererKind::gl) return open_gl(content, def, GlUse::any);
    if (renderer == RendererKind::automatic) {
        if (Result<Opened> opened = open_gl(content, def, GlUse::card_only)) return opened;
    }
    Result<WindowWith<PixelSurface>> window = open_pixel_window(def.title, def.size);
    if (!window) return window.problems();
    auto display = std::make_unique<SoftDisplay>(*window->surface, workers);
    return Opened{.soft = std::move(*window), .display = std::move(display)};
}

Result<Done> play(World& world, const PlayOptions& options) {
    const LentWorkers workers(world, options.threads);
    const Result<Opened> opened = open_display(world.content(), options.renderer, workers.pool());
    if (!opened) return opened.problems();
    Ticker ticker(world, options.after_tick);
    // Only now, so that a play that cannot begin leaves an older recording alone.
    if (Result<Done> begun = ticker.record(options.record); !begun) return begun;
    std::optional<KeptSaver> saver;
    if (options.save_kept) saver.emplace(world.content().game().kept_id);

    FrameLoop loop(ticker, opened->window(), *opened->display, {.overlay = options.overlay, .open_audio = open_audio});
    while (loop.frame()) {
        if (saver && saver->is_due(opened->window().now())) saver->save(world.kept());
    }
    if (saver) saver->save(world.kept());
    return loop.finish();
}

Result<Done> view(Exhibit exhibit, const ViewOptions& options) {
    using namespace std::chrono_literals;
    const std::unique_ptr<Workers> workers = make_thread_pool(0);
    const Result<Opened> opened =
        open_display(exhibit.content, options.renderer, *workers, WindowDef{exhibit.title, {1120, 720}});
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

Result<Done> replay_in_window(World& world, Recording& recording, const ReplayOptions& options) {
    const LentWorkers workers(world, 0);
    const Result<Opened> opened = open_display(world.content(), options.renderer, workers.pool());
    if (!opened) return opened.problems();
    Ticker ticker(world, options.after_tick, options.verify ? &recording : nullptr);
    FrameLoop loop(ticker, opened->window(), *opened->display, {.open_audio = open_audio, .replayed = &recording});
    while (loop.frame()) {
    }
    return loop.finish();
}

}  // namespace bestiary
