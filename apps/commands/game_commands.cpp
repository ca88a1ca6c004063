// Implements the commands `play`, `menu`, `replay`, `export --desktop`, `strings` and `bake`.
#include "game_commands.h"
#include "game_loader.h"

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <set>

#include <bestiary/bestiary.h>
#include <bestiary/save.h>
#include <bestiary/tools/translation.h>
#include <fmt/core.h>
#ifdef _WIN32
#include <io.h>
#else
#include <unistd.h>
#endif

namespace bestiary::cli {
namespace {

// Shows a tick counter on the terminal, once a run has lasted a second.
class Progress {
public:
    explicit Progress(std::int64_t total) : total_(total) {}
    ~Progress() {
        if (shown_) fmt::print(stderr, "\r{:40}\r", "");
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
    bool on_terminal_ = isatty(fileno(stderr)) != 0;
    bool shown_ = false;
    Clock::time_point next_ = Clock::now() + std::chrono::seconds(1);
};

// Prints an error and returns true if two outputs are the same file. A device or a pipe, such as the terminal, may be
// named any number of times.
bool names_a_file_twice(const std::vector<std::string>& outputs) {
    std::set<std::filesystem::path> seen;
    for (const std::string& output : outputs) {
        std::error_code ignored;
        if (output.empty() || std::filesystem::is_other(output, ignored) ||
            seen.insert(std::filesystem::weakly_canonical(std::filesystem::absolute(output, ignored), ignored)).second)
            continue;
        print({{{output}, "two of the options write this file; give each its own"}});
        return true;
    }
    return false;
}

void print_last_line(const World& world) { fmt::print("tick {} hash {:016x}\n", world.tick(), world.hash()); }

// Uses the software renderer unless GL was asked for, so that the picture is the same on every machine.
Result<Done> save_screenshot(const World& world, const std::string& path, RendererKind renderer,
                             const DrawOptions& options, int threads) {
    if (path.empty()) return Done{};
    const Result<Image> image =
        renderer == RendererKind::gl ? gl_screenshot(world, options) : screenshot(world, options, threads);
    return image ? write_png(path, *image) : image.problems();
}

Result<Done> play_without_window(const Games& games, World& world, const PlayArguments& arguments,
                                 const RecordingDef& record) {
    Progress progress(arguments.ticks);
    const auto after_tick = [&](World&) {
        if (games.program().after_tick) games.program().after_tick(world);
        progress.update(world.tick());
    };
    Result<Done> played = play_headless(world, {.ticks = arguments.ticks,
                                                .inputs = arguments.inputs,
                                                .trace = arguments.trace,
                                                .after_tick = after_tick,
                                                .record = record,
                                                .threads = arguments.threads,
                                                .twice = arguments.twice,
                                                .data = arguments.data});
    if (played && !arguments.save.empty()) played = save_game(world, arguments.save);
    if (!played) return played;
    return save_screenshot(world, arguments.screenshot, arguments.renderer,
                           {.overlay = arguments.overlay, .devices = arguments.devices}, arguments.threads);
}

Result<Done> replay_in(const Games& games, World& world, Recording& recording, const ReplayArguments& arguments) {
    const Content content = world.content();
    std::optional<GifRecorder> gif;
    if (const Size size = content.size(); std::max(size.width, size.height) * arguments.gif.scale > max_gif_size)
        return Problem{{arguments.gif.file},
                       fmt::format("at this scale it passes the limit of {} pixels a side", max_gif_size)};
    if (!arguments.gif.file.empty()) gif.emplace(arguments.gif, content);
    Progress progress(std::min(recording.ticks(), arguments.gif.last_tick()));
    const auto after_tick = [&](World&) {
        if (games.program().after_tick) games.program().after_tick(world);
        if (gif) gif->add_frame(world);
        progress.update(world.tick());
    };
    Result<Done> played = replay(world, recording,
                                 {.verify = arguments.verify,
                                  .headless = arguments.headless,
                                  .trace = arguments.trace,
                                  .after_tick = after_tick,
                                  .renderer = arguments.renderer,
                                  .twice = arguments.twice,
                                  .last_tick = arguments.gif.last_tick()});
    return played && gif ? gif->finish() : played;
}

int run_workbench(const Games& games, World& world, GameLoader& game, WorkbenchOptions options) {
    if (is_npm_package) return fail_without_window();  // This keeps the workbench out of the module.
    options.play.after_tick = games.program().after_tick;
    game.enable_hot_reload(options);
    return status_of(play_in_workbench(world, options));
}

}  // namespace

int play_game(const Games& games, const PlayArguments& arguments) {
    if (is_npm_package && (!arguments.headless || arguments.renderer == RendererKind::gl)) return fail_without_window();
    const std::vector outputs{arguments.record, arguments.trace, arguments.screenshot, arguments.save};
    if (names_a_file_twice(outputs) || overwrites_input(outputs, {arguments.game, arguments.inputs}) ||
        overwrites_input({arguments.trace, arguments.screenshot}, {arguments.load}))
        return 1;
    GameLoader game(games.source_of(arguments.game), arguments.skins);
    Result<Content> content = game.has_source() ? game.bake() : game.with_skins(games.find(arguments.game));
    if (status_of(content) != 0 || overwrites_input(outputs, game.files())) return 1;
    if (cannot_write({{arguments.record, OutputKind::recording},
                      {arguments.trace, OutputKind::trace},
                      {arguments.screenshot, OutputKind::png},
                      {arguments.save, OutputKind::saved_game}}))
        return 1;

    if (!arguments.language.empty() && status_of(content->language(arguments.language)) != 0) return 1;
    StartOptions start{
        .seed = arguments.seed, .headless = arguments.headless, .data = arguments.data, .language = arguments.language};
    if (arguments.level) {
        const Result<int> level = content->level(*arguments.level);
        if (!level) return fail(arguments.game, level.problems().front().message);
        start.level = *level;
    }
    if (arguments.load.empty()) start.start = games.program().start;
    // The content is moved into the world, so that a hot reload frees the old version.
    StartedGame started = start_game(std::move(*content), start);
    World& world = started.world;
    const Kept kept = arguments.headless && arguments.data.empty() ? started.def.kept : world.kept();
    if (!arguments.load.empty() && status_of(load_game(world, arguments.load, kept)) != 0) return 1;
    RecordingDef record = games.recorded_as(arguments.game);
    record.file = arguments.record;
    record.world = started.def;
    record.cache = user_cache().folder;
    if (!arguments.headless) {
        return run_workbench(games, world, game,
                             {.play = {.threads = arguments.threads,
                                       .overlay = arguments.overlay,
                                       .save_kept = true,
                                       .record = record,
                                       .renderer = arguments.renderer,
                                       .data = arguments.data},
                              .inspector = arguments.inspect});
    }
    if (status_of(play_without_window(games, world, arguments, record)) != 0) return 1;
    print_last_line(world);
    return 0;
}

int play_from_menu(const Games& games) {
    if (is_npm_package) return fail_without_window();
    const Result<Content> menu = games.find_built_in(Games::menu);
    if (status_of(menu) != 0) return 1;
    World world(*menu, {.title = true});
    if (status_of(play(world)) != 0) return 1;
    // The menu is itself a game, apps/menu. Its only variable names the game that was chosen.
    const std::string chosen(std::get<std::string_view>(world.game_variables().front().value));
    return chosen == "nothing" ? 0 : play_game(games, {.game = chosen});
}

int replay_game(const Games& games, const ReplayArguments& arguments) {
    if (is_npm_package && (!arguments.headless || arguments.renderer == RendererKind::gl)) return fail_without_window();
    const std::vector outputs{arguments.trace, arguments.screenshot, arguments.gif.file};
    if (names_a_file_twice(outputs) || overwrites_input(outputs, {arguments.file})) return 1;
    Result<Recording> recording = Recording::open(arguments.file);
    if (status_of(recording) != 0) return 1;
    // A recording that opens with a warning has been cut short.
    if (const bool is_cut = !recording.problems().empty(); is_cut && arguments.verify && recording->ticks() == 0)
        return fail(arguments.file, "no tick of it is left to verify");
    if (!arguments.gif.file.empty() && arguments.gif.from * ticks_per_second >=
                                           static_cast<double>(std::min(recording->ticks(), arguments.gif.last_tick())))
        return fail(arguments.file,
                    fmt::format("it is {:.1f} seconds long, and nothing of it lies between --from and --to",
                                static_cast<double>(recording->ticks()) / ticks_per_second));
    const std::optional<std::string> name = arguments.game.empty() ? games.path_recorded(*recording) : arguments.game;
    GameLoader game(name ? games.source_of(*name) : std::nullopt, {});
    const Result<Content> content = game.has_source() ? game.bake()
                                    : name            ? games.find(*name)
                                                      : games.find_recorded(*recording);
    if (status_of(content) != 0 || overwrites_input(outputs, game.files()) ||
        overwrites_input(outputs, {name.value_or("")}))
        return 1;
    if (cannot_write({{arguments.trace, OutputKind::trace},
                      {arguments.screenshot, OutputKind::png},
                      {arguments.gif.file, OutputKind::gif}}))
        return 1;
    Result<World> world = recording->start(*content);
    if (status_of(world) != 0) return 1;
    if (!arguments.language.empty() && status_of(world->set_language(arguments.language)) != 0) return 1;
    if (games.program().start) games.program().start(*world);
    if (arguments.inspect)
        return run_workbench(games, *world, game,
                             {.play = {.renderer = arguments.renderer}, .inspector = true, .future = &*recording});
    const int status = status_of(replay_in(games, *world, *recording, arguments));
    if (status == 0 && arguments.verify && world->tick() < recording->ticks()) {
        print({{{arguments.file},
                fmt::format("only {} of its {} ticks were verified", world->tick(), recording->ticks()),
                true}});
    }
    if (!arguments.headless) return status;
    // A replay that differed still writes its screenshot, which helps to find the cause.
    if (status != 0 && !recording->first_difference()) return 1;
    if (status_of(save_screenshot(*world, arguments.screenshot, arguments.renderer, {}, 1)) != 0) return 1;
    print_last_line(*world);
    return status;
}

int export_program(const Games& games, const std::string& game, const std::filesystem::path& folder,
                   const std::filesystem::path& runtime, DesktopSystem system) {
    const Result<Content> content = games.find(game);
    if (status_of(content) != 0) return 1;
    const Result<DesktopExport> made = export_desktop(
        *content, runtime.empty() ? runtime_folder(Runtime::desktop) : runtime, folder, user_cache(), system);
    if (status_of(made) != 0) return 1;
    fmt::print("Wrote {}. Give players {}.\n", made->program.string(), made->zip.string());
    return 0;
}

int write_strings(const Games& games, const std::string& game) {
    const std::optional<GameSource> source = games.source_of(game);
    if (!source || source->folder.empty()) return fail(game, "this is not a game's folder: it has no game.toml");
    const Result<TranslationTemplate> made = write_translation_template(*source);
    if (status_of(made) != 0) return 1;
    fmt::print("Wrote {}, with {} texts.\n", made->file.string(), made->texts);
    return 0;
}

int bake_game(const Games& games, const std::string& game, const std::string& output, bool verbose) {
    if (overwrites_input({output}, {game}) || cannot_write({{output, OutputKind::bundle}})) return 1;
    BakeCache cache = user_cache();
    if (verbose) {
        cache.on_work = [](const Place& place, const std::string& key) {
            fmt::print("{}\n", place.file.empty() ? "compressing a " + key : to_string({place, "baking its " + key}));
        };
    }
    GameLoader loader(games.source_of(game, cache), {});
    const Result<Content> content = loader.has_source() ? loader.bake() : games.find(game);
    if (status_of(content) != 0 || overwrites_input({output}, loader.files())) return 1;
    return status_of(save_bundle(*content, output, cache));
}

}  // namespace bestiary::cli
