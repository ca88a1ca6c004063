// `run` as an exported game has it: it plays the bundle at the end of its own file, and has no tools.
#include <cstdio>
#include <random>

#include <bestiary/play.h>
#include <bestiary/program.h>
#include <fmt/format.h>

#include "core/files.h"
#include "core/program_path.h"
#include "host/layer.h"
#include "model/bundle/payload.h"

namespace bestiary {

using namespace host;

namespace {

Result<Content> own_content(const Extensions& extensions) {
    const std::filesystem::path path = program_path();
    const Result<std::string> file = read_file(path, 2 * limits::binary_bytes);
    if (!file) return file.problems();
    const std::optional<std::string_view> bundle = payload_of(*file);
    if (!bundle)
        return Problem{{path.string()}, "there is no game in this program; it may have been cut short or stripped"};
    return load_bundle(*bundle, path.string(), extensions);
}

}  // namespace

int run(const Program& program, int argc, char** argv) {
    const bool records = argc == 3 && std::string_view(argv[1]) == "--record";
    if (argc > 1 && !records) {
        fmt::print(stderr, "usage: {} [--record FILE]\n", argv[0]);
        return 2;
    }
    const Content content = own_content(program.game.extensions).or_exit();
    const WorldDef def{.seed = std::random_device()(), .title = true, .kept = load_kept(content).or_exit()};
    World world(content, def);
    if (program.start) program.start(world);
    play(
        world,
        {.after_tick = program.after_tick, .save_kept = true, .record = {.file = records ? argv[2] : "", .world = def}})
        .or_exit();
    return 0;
}

}  // namespace bestiary
