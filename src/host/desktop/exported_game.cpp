// The entry point of an exported desktop game. It plays the bundle that `export` appended to the program's own file.
#include <bestiary/play.h>

#include <cstdio>

#include <fmt/core.h>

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

int run_exported(const GameCode& code, int argc, char** argv) {
    const bool records = argc == 3 && std::string_view(argv[1]) == "--record";
    if (argc > 1 && !records) {
        fmt::print(stderr, "usage: {} [--record FILE]\n", argv[0]);
        return 2;
    }
    StartedGame game = start_game(own_content(code.extensions).or_exit(), {.start = code.start});
    const RecordingDef record{.file = records ? argv[2] : "", .world = game.def};
    play(game.world, {.after_tick = code.after_tick, .save_kept = true, .record = record}).or_exit();
    return 0;
}

}  // namespace bestiary
