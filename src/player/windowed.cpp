#include "player/windowed.h"

#include "player/frame_loop.h"
#include "player/kept_file.h"

namespace bestiary {

Result<Done> play(World& world, const PlayOptions& options) {
    const Result<std::unique_ptr<Window>> window = open_window(world.content().name(), world.content().size());
    if (!window) return window.problems();
    Ticker ticker(world, options.after_tick);
    // Only now, so that a play that cannot begin leaves an older recording alone.
    if (Result<Done> begun = ticker.record(options.record); !begun) return begun;
    std::optional<KeptSaver> saver;
    if (options.save_kept) saver.emplace(world.content().name());

    FrameLoop loop(ticker, **window,
                   {.threads = options.threads, .overlay = options.overlay, .open_audio = open_audio});
    while (loop.frame()) {
        if (saver && saver->is_due((*window)->now())) saver->save(world.kept());
    }
    if (saver) saver->save(world.kept());
    return ticker.finish();
}

Result<Done> replay_in_window(World& world, Recording& recording, const ReplayOptions& options) {
    const Result<std::unique_ptr<Window>> window = open_window(world.content().name(), world.content().size());
    if (!window) return window.problems();
    Ticker ticker(world, options.after_tick, options.verify ? &recording : nullptr);
    FrameLoop loop(ticker, **window, {.open_audio = open_audio, .replayed = &recording});
    while (loop.frame()) {
    }
    return ticker.finish();
}

}  // namespace bestiary
