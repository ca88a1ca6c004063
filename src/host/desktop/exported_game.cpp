// The entry point of an exported desktop game. It plays the bundle that `export` put into the program's own file.
#include <bestiary/play.h>

#include <fmt/core.h>

#include "core/files.h"
#include "core/system.h"
#include "host/layer.h"
#include "model/bundle/payload.h"
#include "platform/error_box.h"

namespace bestiary {

using namespace host;

namespace {

Result<Content> own_content(const Extensions& extensions) {
    const std::filesystem::path path = program_path();
#ifdef _WIN32
    const std::string_view bundle = program_data();
#else
    const Result<std::string> file = read_file(path, 2 * limits::binary_bytes);
    if (!file) return file.problems();
    const std::string_view bundle = payload_of(*file).value_or("");
#endif
    if (bundle.empty())
        return Problem{{path.string()}, "there is no game in this program; it may have been cut short or stripped"};
    return load_bundle(bundle, path.string(), extensions);
}

Result<Done> play_own_game(const GameCode& code, const char* recording) {
    const Result<Content> content = own_content(code.extensions);
    if (!content) return content.problems();
    print(content.problems());
    StartedGame game = start_game(*content, {.start = code.start});
    const RecordingDef record{.file = recording, .world = game.def};
    return play(game.world, {.after_tick = code.after_tick, .save_kept = true, .record = record});
}

}  // namespace

int run_exported(const GameCode& code, int argc, char** argv) {
    const bool records = argc == 3 && std::string_view(argv[1]) == "--record";
    if (argc > 1 && !records) {
        show_fatal_error({{.message = fmt::format("usage: {} [--record FILE]", argv[0])}});
        return 2;
    }
    const Result<Done> played = play_own_game(code, records ? argv[2] : "");
    if (played) {
        print(played.problems());
    } else {
        show_fatal_error(played.problems());
    }
    return played ? 0 : 1;
}

}  // namespace bestiary
