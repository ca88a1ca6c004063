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

Result<Content> find_game(const std::string& game) {
    std::error_code ignored;
    if (std::filesystem::exists(game, ignored)) return open_game(game);
    for (const BuiltInGame& built_in : built_in_games()) {
        if (built_in.name == game) return load_bundle(built_in.bundle, game);
    }
    return Problem{{game}, "there is no such folder, bundle or built-in game; built in: " + built_in_names()};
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

Result<Done> play_without_window(World& world, const PlayArguments& arguments) {
    Progress progress(arguments.ticks);
    Result<Done> played = play_headless(world, {.ticks = arguments.ticks,
                                                .inputs = arguments.inputs,
                                                .trace = arguments.trace,
                                                .after_tick = [&](World&) { progress.update(world.tick()); }});
    if (!played || arguments.screenshot.empty()) return played;
    return write_png(arguments.screenshot, screenshot(world, {.overlay = arguments.overlay}, arguments.threads));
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
    if (arguments.level >= content->level_count()) {
        print({{{arguments.game},
                fmt::format("there is no level {}; levels count from 0, and the last is {}", arguments.level,
                            content->level_count() - 1)}});
        return 1;
    }
    const std::uint64_t seed = arguments.seed.value_or(arguments.headless ? 0 : std::random_device()());
    World world(*content, {.level = arguments.level, .seed = seed});
    if (!arguments.headless)
        return status_of(play(world, {.threads = arguments.threads, .overlay = arguments.overlay}));
    if (status_of(play_without_window(world, arguments)) != 0) return 1;
    fmt::print("tick {} hash {:016x}\n", world.tick(), world.hash());
    return 0;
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
