// Implements the parts of <bestiary/play.h> that need no visible window: headless play, headless replay and
// screenshots.
#include <bestiary/play.h>

#include <bestiary/renderer.h>
#include <bestiary/threads.h>

#include "core/files.h"
#include "history/determinism_check.h"
#include "host/desktop/input_script.h"
#include "host/desktop/scoped_thread_pool.h"
#include "host/desktop/windowed.h"
#include "host/gl_display.h"
#include "host/kept_file.h"
#include "host/saves/slot_writer.h"
#include "host/tick_runner.h"

namespace bestiary {

using namespace host;

namespace {

Result<InputScript> read_script(const std::filesystem::path& path, const Content& content) {
    if (path.empty()) return InputScript();
    const Result<std::string> text = read_file(path, limits::text_bytes);
    if (!text) return text.problems();
    return InputScript::parse(*text, path.string(), content);
}

// Plays ticks at full speed until `input_for` returns nothing or something fails. With `twice`, it plays each tick a
// second time from a snapshot and compares the results.
template <typename InputFor>
Result<Done> run(TickRunner& runner, const std::filesystem::path& trace_path, const RecordingDef& record, bool twice,
                 InputFor input_for) {
    std::optional<OutputFile> trace;
    if (!trace_path.empty()) trace.emplace(trace_path, OutputKind::trace);
    if (trace && trace->failed()) return trace->commit();
    if (Result<Done> begun = runner.record(record); !begun) return begun;
    const auto watch = [&](const World& world) {
        if (!trace) return;
        trace->write(trace_line(world));
        trace->write("\n");
    };
    DeterminismCheck rehearsal;
    Result<Done> repeats = Done{};
    while (repeats && !runner.differs() && !runner.cannot_record() && !(trace && trace->failed())) {
        const std::optional<Input> input = input_for();
        if (!input) break;
        if (twice) rehearsal.play(runner.world(), *input, runner.after_tick());
        runner.step(*input, watch);
        if (twice) repeats = rehearsal.compare(runner.world());
    }
    // The trace is written even if the replay differed, because it shows what went wrong.
    if (Result<Done> traced = trace ? trace->commit() : Done{}; !traced) return traced;
    return repeats ? runner.finish() : repeats;
}

}  // namespace

Result<Done> play_headless(World& world, const HeadlessOptions& options) {
    Result<InputScript> script = read_script(options.inputs, world.content());
    if (!script) return script.problems();
    if (script->last_tick() > 0 && script->last_tick() <= world.tick())
        print({{{options.inputs.string()},
                "all of it is in the past: its ticks count from the game's start, and this play starts after tick " +
                    std::to_string(world.tick()),
                true}});
    const ScopedThreadPool workers(world, options.threads);
    std::optional<KeptSaver> kept;
    std::optional<SlotWriter> slots;
    if (!options.data.empty()) kept.emplace(world, options.data);
    if (kept && simulation_of(world).saves.stored) slots.emplace(world, options.data);
    TickRunner runner(world, options.after_tick);
    std::int64_t left = options.ticks;
    // Each save is written at once, so that the files do not depend on the speed of the machine.
    const auto store_saves = [&] {
        if (!slots) return;
        slots->queue_changes(world);
        slots->flush();
    };
    Result<Done> played = run(runner, options.trace, options.record, options.twice, [&]() -> std::optional<Input> {
        store_saves();
        if (left-- <= 0) return std::nullopt;
        return script->input_for(world.tick() + 1);
    });
    if (!played) return played;
    if (kept) kept->save(world.kept(), game_of(world.content()));
    if (slots) slots->queue_closing_save(world);
    if (slots) slots->flush();
    return played;
}

Result<Done> replay(World& world, Recording& recording, const ReplayOptions& options) {
    if (!options.headless) return replay_in_window(world, recording, options);
    const ScopedThreadPool workers(world, 0);
    TickRunner runner(world, options.after_tick, options.verify ? &recording : nullptr);
    return run(runner, options.trace, {}, options.twice,
               [&] { return world.tick() < options.last_tick ? recording.next() : std::nullopt; });
}

Image screenshot(const World& world, const DrawOptions& options, int threads) {
    DrawList list;
    build_draw_list(world, options, list);
    Image image;
    const std::unique_ptr<Workers> workers = make_thread_pool(threads);
    SoftRenderer(world.content().atlas(), workers.get()).draw(list, image);
    return image;
}

Result<Image> gl_screenshot(const World& world, const DrawOptions& options) {
    const Result<WindowWith<GlSurface>> opened = open_gl_window("", {1, 1}, GlUse::offscreen);
    if (!opened) return opened.problems();
    DrawList list;
    build_draw_list(world, options, list);
    return GlDisplay(*opened->window, *opened->surface).picture(world.content(), list);
}

}  // namespace bestiary
