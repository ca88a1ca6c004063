#include "host/desktop/windowed.h"

#include "host/desktop/lent_workers.h"
#include "host/desktop/soft_display.h"
#include "host/frame_loop.h"
#include "host/gl_display.h"
#include "host/kept_file.h"

namespace bestiary::host {
namespace {

Result<Opened> open_gl(const Content& content, const WindowDef& def, GlUse use) {
    Result<WindowWith<GlSurface>> window = open_gl_window(def.title, def.size, use);
    if (!window) return window.problems();
    auto display = std::make_unique<GlDisplay>(*window->window, *window->surface);
    if (const Result<Done> prepared = display->prepare(content); !prepared) return prepared.problems();
    return Opened{.gl = std::move(*window), .display = std::move(display)};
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

}  // namespace bestiary::host

namespace bestiary {

using namespace host;

Result<Done> play(World& world, const PlayOptions& options) {
    const LentWorkers workers(world, options.threads);
    const Result<Opened> opened = open_display(world.content(), options.renderer, workers.pool());
    if (!opened) return opened.problems();
    Ticker ticker(world, options.after_tick);
    // Only now, so that a play that cannot begin leaves an older recording alone.
    if (Result<Done> begun = ticker.record(options.record); !begun) return begun;
    std::optional<KeptSaver> saver;
    if (options.save_kept) saver.emplace(world);

    FrameLoop loop(ticker, opened->window(), *opened->display, {.overlay = options.overlay, .open_audio = open_audio});
    while (loop.frame()) {
        if (saver && saver->is_due(opened->window().now())) saver->save(world.kept(), game_of(world.content()));
    }
    if (saver) saver->save(world.kept(), game_of(world.content()));
    return loop.finish();
}

}  // namespace bestiary
