#include <bestiary/play.h>

#include <bestiary/renderer.h>
#include <bestiary/threads.h>

#include "core/files.h"
#include "player/input_script.h"

namespace bestiary {
namespace {

Result<InputScript> read_script(const std::filesystem::path& path, const Content& content) {
    if (path.empty()) return InputScript();
    const Result<std::string> text = read_file(path, limits::text_bytes);
    if (!text) return text.problems();
    return InputScript::parse(*text, path.string(), content);
}

}  // namespace

Result<Done> play_headless(World& world, const HeadlessOptions& options) {
    Result<InputScript> script = read_script(options.inputs, world.content());
    if (!script) return script.problems();
    std::optional<OutputFile> trace;
    if (!options.trace.empty()) trace.emplace(options.trace);
    for (std::int64_t played = 0; played < options.ticks && !(trace && trace->failed()); ++played) {
        world.step(script->input_for(world.tick() + 1));
        if (trace) trace->write(trace_line(world) + "\n");
        if (options.after_tick) options.after_tick(world);
    }
    return trace ? trace->commit() : Done{};
}

Image screenshot(const World& world, const DrawOptions& options, int threads) {
    DrawList list;
    build_draw_list(world, options, list);
    Image image;
    const std::unique_ptr<Workers> workers = make_thread_pool(threads);
    SoftRenderer(world.content().atlas(), workers.get()).draw(list, image);
    return image;
}

}  // namespace bestiary
