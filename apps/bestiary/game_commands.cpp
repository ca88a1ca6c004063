#include "game_commands.h"

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <random>

#include <bestiary/bestiary.h>
#include <fmt/core.h>
#include <unistd.h>

#include "built_in_games.h"

namespace bestiary::cli {
namespace {

bool is_on_disk(const std::string& game) {
    std::error_code ignored;
    return std::filesystem::exists(game, ignored);
}

std::optional<std::string_view> built_in_bundle(const std::string& name) {
    for (const BuiltInGame& built_in : built_in_games()) {
        if (built_in.name == name) return built_in.bundle;
    }
    return std::nullopt;
}

Result<Content> find_game(const std::string& game) {
    if (is_on_disk(game)) return open_game(game);
    if (const std::optional<std::string_view> bundle = built_in_bundle(game)) return load_bundle(*bundle, game);
    return Problem{{game}, "there is no such folder, bundle or built-in game; built in: " + built_in_names()};
}

// A built-in game is never taken for a folder of the same name, so that it does not matter where the replay is run.
Result<Content> find_recorded_game(const Recording& recording) {
    const std::string& name = recording.built_in();
    Problem missing{{recording.file().string()},
                    fmt::format("its game, \"{:.60}\", is not built into this program", name)};
    if (name.empty()) {
        const Result<std::filesystem::path> path = recording.find_game();
        if (path) return open_game(*path);
        missing = path.problems().front();
    } else if (const std::optional<std::string_view> bundle = built_in_bundle(name)) {
        return load_bundle(*bundle, name);
    }
    missing.message += "; give it with --game GAME";
    return missing;
}

template <typename T>
int status_of(const Result<T>& result) {
    print(result.problems());
    return result ? 0 : 1;
}

// Counts ticks on a terminal, once a run has taken a second.
class Progress {
public:
    explicit Progress(std::int64_t total) : total_(total) {}
    ~Progress() {
        if (shown_) std::fputs("\r\033[K", stderr);
    }

    void update(std::int64_t tick) {
        if (!on_terminal_ || Clock::now() < next_) return;
        fmt::print(stderr, "\rtick {} of {}", tick, total_);
        next_ = Clock::now() + std::chrono::milliseconds(200);
        shown_ = true;
    }

private:
    using Clock = std::chrono::steady_clock;

    std::int64_t total_;
    bool on_terminal_ = isatty(STDERR_FILENO) != 0;
    bool shown_ = false;
    Clock::time_point next_ = Clock::now() + std::chrono::seconds(1);
};

RecordingDef recording_of(const PlayArguments& arguments, const WorldDef& def) {
    if (is_on_disk(arguments.game)) return {.file = arguments.record, .world = def, .game = arguments.game};
    return {.file = arguments.record, .world = def, .built_in = arguments.game};
}

void print_last_line(const World& world) { fmt::print("tick {} hash {:016x}\n", world.tick(), world.hash()); }

Result<Done> play_without_window(World& world, const PlayArguments& arguments, const RecordingDef& record) {
    Progress progress(arguments.ticks);
    Result<Done> played = play_headless(world, {.ticks = arguments.ticks,
                                                .inputs = arguments.inputs,
                                                .trace = arguments.trace,
                                                .after_tick = [&](World&) { progress.update(world.tick()); },
                                                .record = record});
    if (!played || arguments.screenshot.empty()) return played;
    return write_png(arguments.screenshot, screenshot(world, {.overlay = arguments.overlay}, arguments.threads));
}

Result<Done> replay_without_window(World& world, Recording& recording, const ReplayArguments& arguments) {
    Progress progress(recording.ticks());
    return replay(world, recording,
                  {.verify = arguments.verify, .headless = true, .trace = arguments.trace, .after_tick = [&](World&) {
                       progress.update(world.tick());
                   }});
}

}  // namespace

std::string built_in_names() {
    std::string names;
    for (const BuiltInGame& game : built_in_games()) names += fmt::format("{}{}", names.empty() ? "" : ", ", game.name);
    return names;
}

int play_game(const PlayArguments& arguments) {
    const Result<Content> content = find_game(arguments.game);
    if (status_of(content) != 0) return 1;
    WorldDef def{.level = arguments.level.value_or(0),
                 .seed = arguments.seed.value_or(arguments.headless ? 0 : std::random_device()())};
    if (def.level >= content->level_count()) {
        print({{{arguments.game},
                fmt::format("there is no level {}; levels count from 0, and the last is {}", def.level,
                            content->level_count() - 1)}});
        return 1;
    }
    if (!arguments.headless) {
        def.title = !arguments.level;
        def.kept = load_kept(*content).or_exit();
    }
    World world(*content, def);
    const RecordingDef record = recording_of(arguments, def);
    if (!arguments.headless) {
        return status_of(play(
            world, {.threads = arguments.threads, .overlay = arguments.overlay, .save_kept = true, .record = record}));
    }
    if (status_of(play_without_window(world, arguments, record)) != 0) return 1;
    print_last_line(world);
    return 0;
}

int replay_game(const ReplayArguments& arguments) {
    Result<Recording> recording = Recording::open(arguments.file);
    if (status_of(recording) != 0) return 1;
    const Result<Content> content = arguments.game.empty() ? find_recorded_game(*recording) : find_game(arguments.game);
    if (status_of(content) != 0) return 1;
    Result<World> world = recording->start(*content);
    if (status_of(world) != 0) return 1;
    if (!arguments.headless) return status_of(replay(*world, *recording, {.verify = arguments.verify}));

    const int status = status_of(replay_without_window(*world, *recording, arguments));
    // The picture of a tick that differs helps to find out why.
    if (status != 0 && !recording->first_difference()) return 1;
    if (!arguments.screenshot.empty() && status_of(write_png(arguments.screenshot, screenshot(*world))) != 0) return 1;
    print_last_line(*world);
    return status;
}

int check_game(const std::string& game) {
    const Result<Content> content = find_game(game);
    if (status_of(content) != 0) return 1;
    const std::size_t warnings = content.problems().size();
    fmt::print("{}: no mistakes{}\n", game,
               warnings == 0 ? "" : fmt::format(", {} warning{}", warnings, warnings == 1 ? "" : "s"));
    return 0;
}

int bake_game(const std::string& game, const std::string& output) {
    const Result<Content> content = find_game(game);
    return status_of(content) != 0 ? 1 : status_of(save_bundle(*content, output));
}

}  // namespace bestiary::cli
