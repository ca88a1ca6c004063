// Plays the page's game, as its address asks: see docs/web.md.
#include <bestiary/program.h>

#include <algorithm>
#include <random>

#include <fmt/core.h>

#include "core/files.h"
#include "core/text.h"
#include "host/frame_loop.h"
#include "host/gl_display.h"
#include "host/kept_file.h"
#include "host/web/page_frames.h"
#include "platform/web/bridge.h"

namespace bestiary {

using namespace host;

namespace {

// In Emscripten's memory. The page puts the first there.
constexpr const char* replayed_file = "recording";
constexpr const char* recorded_file = "play.rec";

bool asks_for(const char* name) {
    const std::string value = from_page(page_parameter(name)).value_or("0");
    return value != "0" && value != "false";
}

// A link to a game may carry anything, so what is no number counts as absent.
std::optional<std::uint64_t> number_parameter(const char* name) {
    return parse_number<std::uint64_t>(from_page(page_parameter(name)).value_or(""));
}

void describe_controls(const Controls& controls) {
    const std::optional<Button> tab = find_button("tab");
    for (const ButtonBinding& binding : controls.buttons) {
        if (binding.button == tab) page_take_tab();
    }
    page_set_touch_move(static_cast<int>(controls.touch_move));
    for (const auto& [action, text] : controls.touch_buttons) {
        page_add_touch_button(static_cast<int>(action), text.c_str());
    }
}

// `watch` follows each frame, and `ending` gives the last words. It returns only if the play cannot begin.
Problems play_frames(Ticker& ticker, FrameLoopDef def, const std::function<void(bool leaving)>& watch,
                     const std::function<std::string(const Result<Done>&)>& ending) {
    const Content& content = ticker.world().content();
    const Result<WindowWith<GlSurface>> opened = open_gl_window(content.name(), content.size(), GlUse::any);
    if (!opened) return opened.problems();
    GlDisplay display(*opened->window, *opened->surface);
    def.overlay = asks_for("overlay");
    FrameLoop loop(ticker, *opened->window, display, std::move(def));
    run_frames([&](bool hidden) {
        const bool goes_on = hidden || loop.frame();
        watch(hidden || !goes_on);
        if (goes_on) return true;
        const Result<Done> finished = loop.finish();
        page_end(ending(finished).c_str(), !finished);
        return false;
    });
}

Problems play_game(const Program& program, const Content& content) {
    const std::optional<std::uint64_t> level = number_parameter("level");
    if (level && *level >= static_cast<std::uint64_t>(content.level_count())) {
        return {{{}, fmt::format("there is no level {}; the last is {}", *level, content.level_count() - 1)}};
    }
    const WorldDef def{.level = static_cast<int>(level.value_or(0)),
                       .seed = number_parameter("seed").value_or(std::random_device()()),
                       .title = !level,
                       .kept = load_kept(content).or_exit()};
    World world(content, def);
    if (program.start) program.start(world);
    Ticker ticker(world, program.after_tick);
    if (asks_for("record")) {
        const Result<Done> begun = ticker.record({.file = recorded_file, .world = def});
        if (!begun) return begun.problems();
        page_offer_recording(recorded_file);
    }
    describe_controls(game_of(content).controls);
    KeptSaver saver(world);
    const auto watch = [&](bool leaving) {
        page_set_screen(!world.screen().empty(), shows_menu(world));
        const std::chrono::milliseconds now(static_cast<std::int64_t>(page_now_ms()));
        if (leaving) return saver.save(world.kept(), game_of(content));
        if (saver.is_due(now) && saver.has_changes(world.kept(), game_of(content))) page_request_save();
    };
    return play_frames(ticker, {.open_audio = open_audio}, watch, [](const Result<Done>& finished) {
        return finished ? "Thank you for playing." : to_string(finished.problems());
    });
}

Problems replay_game(const Program& program, const Content& content) {
    Result<Recording> recording = Recording::open(replayed_file);
    if (!recording) return recording.problems();
    Result<World> world = recording->start(content);
    if (!world) return world.problems();
    print(recording.problems());
    print(world.problems());
    if (program.start) program.start(*world);
    Ticker ticker(*world, program.after_tick, &*recording);
    const bool fast = asks_for("fast");
    const auto ending = [&](const Result<Done>& finished) {
        const bool is_whole = finished && world->tick() == recording->ticks();
        return fmt::format("{}{}{}{}tick {} hash {:016x}", to_string(recording.problems()), to_string(world.problems()),
                           to_string(finished.problems()), is_whole ? "Every tick matches the recording.\n" : "",
                           world->tick(), world->hash());
    };
    return play_frames(
        ticker, {.open_audio = fast ? OpenAudio() : open_audio, .replayed = &*recording, .hurries = fast}, [](bool) {},
        ending);
}

}  // namespace

int run(const Program& program, int /*argc*/, char** /*argv*/) {
    const Result<Content> content = open_bundle(program.game.extensions);
    const auto begin = std::filesystem::exists(replayed_file) ? replay_game : play_game;
    page_end(to_string(content ? begin(program, *content) : content.problems()).c_str(), true);
    return 1;
}

}  // namespace bestiary
