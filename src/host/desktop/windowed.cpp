#include "host/desktop/windowed.h"

#include "host/desktop/fallback_display.h"
#include "host/desktop/scoped_thread_pool.h"
#include "host/desktop/soft_display.h"
#include "host/gl_display.h"
#include "host/session.h"

namespace bestiary::host {
namespace {

Result<GameWindow> open_gl(const Content& content, const WindowDef& def) {
    Result<WindowWith<GlSurface>> window = open_gl_window(def.title, def.size, GlUse::any);
    if (!window) return window.problems();
    auto display = std::make_unique<GlDisplay>(*window->window, *window->surface);
    if (const Result<Done> prepared = display->prepare(content); !prepared) return prepared.problems();
    return GameWindow{.gl = std::move(*window), .display = std::move(display)};
}

Result<Done> run_to_end(Session& session) {
    while (session.frame()) {
    }
    return session.finish();
}

}  // namespace

Result<GameWindow> open_game_window(const Content& content, RendererKind renderer, Workers& workers,
                                    const std::optional<WindowDef>& own) {
    const WindowDef def = own.value_or(WindowDef{content.name(), content.size()});
    if (renderer == RendererKind::gl) return open_gl(content, def);
    if (renderer == RendererKind::automatic) {
        // Having no suitable graphics card is ordinary, so it gets no message.
        if (Result<WindowWith<GlSurface>> window = open_gl_window(def.title, def.size, GlUse::hardware_only)) {
            auto display = std::make_unique<FallbackDisplay>(*window->window, std::move(window->surface), workers);
            return GameWindow{.gl = std::move(*window), .display = std::move(display)};
        }
    }
    Result<WindowWith<PixelSurface>> window = open_pixel_window(def.title, def.size);
    if (!window) return window.problems();
    auto display = std::make_unique<SoftDisplay>(*window->surface, workers);
    return GameWindow{.soft = std::move(*window), .display = std::move(display)};
}

Result<Done> replay_in_window(World& world, Recording& recording, const ReplayOptions& options) {
    const ScopedThreadPool workers(world, 0);
    const Result<GameWindow> opened = open_game_window(world.content(), options.renderer, workers.pool());
    if (!opened) return opened.problems();
    Session session(
        world, opened->window(), *opened->display,
        {.after_tick = options.after_tick, .open_audio = open_audio, .replayed = &recording, .verify = options.verify});
    return run_to_end(session);
}

}  // namespace bestiary::host

namespace bestiary {

using namespace host;

Result<Done> play(World& world, const PlayOptions& options) {
    const ScopedThreadPool workers(world, options.threads);
    const Result<GameWindow> opened = open_game_window(world.content(), options.renderer, workers.pool());
    if (!opened) return opened.problems();
    Session session(world, opened->window(), *opened->display,
                    {.after_tick = options.after_tick, .overlay = options.overlay, .open_audio = open_audio});
    // The recording starts after the window has opened, so that a failure to open leaves an older recording alone.
    if (Result<Done> begun = session.record(options.record); !begun) return begun;
    if (options.save_kept) session.start_saving_kept(options.data);
    return run_to_end(session);
}

}  // namespace bestiary
