// Defines every command and option with CLI11, and calls the function that implements the chosen command.
#include "command_line.h"

#include <charconv>
#include <csignal>
#include <cstdio>
#include <sstream>

#include <bestiary/bake.h>
#include <bestiary/tools/starter.h>
#include <bestiary/version.h>
#include <fmt/core.h>
#include <CLI/CLI.hpp>
#ifdef _WIN32
#include <windows.h>
#endif

#include "art_commands.h"
#include "explore.h"
#include "game_commands.h"
#include "new.h"
#include "unknown_word.h"
#include "web_commands.h"

namespace bestiary::cli {
namespace {

// Checks and normalises a decimal integer, and returns an error message, which is empty if all is well. By itself,
// CLI11 would read 010 as octal, and clamp a number that is out of range.
template <typename Whole>
std::string to_decimal(std::string& text) {
    Whole number = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    if (error != std::errc() || end != text.data() + text.size())
        return text + " is no whole number, or is out of range";
    text = std::to_string(number);
    return "";
}

void read_decimals(CLI::App& app) {
    for (CLI::App* command : app.get_subcommands({})) {
        for (CLI::Option* option : command->get_options()) {
            const std::string type = option->get_type_name();
            if (type.starts_with("INT")) option->transform(CLI::Validator(to_decimal<std::int64_t>, ""));
            if (type.starts_with("UINT")) option->transform(CLI::Validator(to_decimal<std::uint64_t>, ""));
        }
    }
}

class CommandLine {
public:
    explicit CommandLine(Games games) : games_(std::move(games)) {
        app_.allow_windows_style_options(false);  // A path that starts with a slash is not an option.
        app_.require_subcommand(0, 1);
        add_play();
        add_replay();
        add_test();
        add_explore();
        add_check_and_bake();
        add_export();
        add_view();
        if (games_.is_own()) return;
        app_.name("bestiary")->description("Bestiary, an engine for sprite games built around their creatures");
        app_.set_version_flag("--version", BESTIARY_VERSION);
        app_.add_subcommand("menu", "Choose a built-in game in a window, and play it")->callback([this] {
            status_ = play_from_menu(games_);
        });
        add_new();
        add_edit();
        add_inspect_and_render();
        add_pack();
        app_.add_subcommand("reference", "Print every key and word that a game can use")->callback([] {
            std::fputs(reference_manual().c_str(), stdout);
        });
    }

    int run(int argc, char** argv) {
        read_decimals(app_);
        try {
            app_.parse(argc, argv);
        } catch (const CLI::ParseError& error) {
            const std::optional<std::string> cause =
                error.get_exit_code() == 0 ? std::nullopt : unknown_word(app_, games_);
            if (cause) {
                std::fputs(printable(*cause).c_str(), stderr);
                return wrong_usage;
            }
            return app_.exit(error) == 0 ? 0 : wrong_usage;
        }
        if (!app_.get_subcommands().empty()) return status_;
        if (games_.is_own()) return play_game(games_, play_);
        std::fputs(app_.help().c_str(), stderr);
#ifdef _WIN32
        return play_from_menu(games_);  // The program was probably started from its icon.
#else
        return wrong_usage;
#endif
    }

private:
    void add_game(CLI::App& command, std::string& game) const {
        if (games_.is_own()) return;
        command.add_option("GAME", game, "A folder, a bundle, or one of: " + games_.built_in_names())->required();
    }

    static void add_renderer(CLI::App& command, RendererKind& renderer) {
        const auto choose = [&renderer](const std::string& name) {
            renderer = name == "gl" ? RendererKind::gl : RendererKind::soft;
        };
        command
            .add_option_function<std::string>("--renderer", choose,
                                              "Default: gl in a window with a graphics card, else soft")
            ->check(CLI::IsMember({"soft", "gl"}));
    }

    static void add_language(CLI::App& command, std::string& language, const char* meaning) {
        const auto is_tag = [](const std::string& tag) {
            const auto fits = [](unsigned char c) { return std::isalnum(c) != 0 || c == '_' || c == '-' || c == '.'; };
            return std::ranges::all_of(tag, fits) ? "" : "must be like fr or pt_BR";
        };
        command.add_option("--language", language, meaning)->check(is_tag);
    }

    static CLI::Option* add_device(CLI::App& command, DevicesInUse& devices) {
        // In the order of Device.
        static const std::vector<std::string> names{"keyboard", "xbox", "playstation", "nintendo", "touch"};
        const auto choose = [&devices](const std::string& name) {
            devices.players.fill(static_cast<Device>(std::ranges::find(names, name) - names.begin()));
        };
        return command
            .add_option_function<std::string>("--device", choose, "Whose buttons the texts of the screenshot name")
            ->check(CLI::IsMember(names));
    }

    template <typename Target>
    static CLI::Option* add_frame(CLI::App& command, Target& frame, const char* meaning) {
        const auto set_frame = [&frame](const std::string& text) {
            Size size;
            char times = 0;
            std::istringstream in(text);
            if (!(in >> size.width >> times >> size.height) || !in.eof() || (times != 'x' && times != 'X'))
                throw CLI::ValidationError("--frame", "must be a width and a height, such as 32x48");
            frame = size;
        };
        return command.add_option_function<std::string>("--frame", set_frame, meaning)->type_name("WxH");
    }

    static CLI::Option* add_twice(CLI::App& command, bool& twice) {
        return command.add_flag("--twice", twice,
                                "Play each tick twice, and fail if C++ keeps state outside the world");
    }

    static CLI::Option* add_port(CLI::App& command, int& port) {
        return command.add_option("--port", port, fmt::format("Default {}; 0 takes any that is free", port))
            ->check(CLI::Range(0, 65535));
    }

    CLI::Option* add_runtime(CLI::App& command) {
        return command.add_option("--runtime", web_.runtime,
                                  "The runtime's folder. Default: the one that came with this program");
    }

    // This is a command-line option and not a key of game.toml, so that an untrusted game cannot grant itself access.
    CLI::Option* add_allow(CLI::App& command) {
        const auto allow = [this](const std::vector<std::string>& paths) {
            for (const std::string& path : paths) games_.allow(path);
        };
        return command
            .add_option_function<std::vector<std::string>>(
                "--allow", allow, "Let the game ship files from this place outside its folder. It can be repeated")
            ->type_name("DIR")
            ->allow_extra_args(false)
            ->check(CLI::Validator(CLI::ExistingPath).description(""));
    }

    // Returns the query string that passes the options of `play --web` on to the page.
    std::string page_query() const {
        std::string query;
        if (play_.level) query += "&level=" + as_query_value(*play_.level);
        if (play_.seed) query += fmt::format("&seed={}", *play_.seed);
        if (!play_.language.empty()) query += "&language=" + play_.language;
        if (play_.overlay) query += "&overlay";
        return query.replace(0, 1, query.empty() ? "" : "?");
    }

    void add_play() {
        CLI::App& command = *app_.add_subcommand("play", "Play a game, in a window, a browser or headless");
        add_game(command, play_.game);
        command.add_option("--level", play_.level, "The level to start on, by name or from 0, with no title screen");
        command.add_option("--seed", play_.seed, "Default: 0 if headless, otherwise a new one each time");
        add_language(command, play_.language, "Such as fr. Default: the player's, or the source language if headless");
        add_renderer(command, play_.renderer);
        command.add_option("--threads", play_.threads, "For crowds and the soft renderer. Default: one for each core")
            ->check(CLI::Range(1, 256));
        command.add_flag("--overlay", play_.overlay, "Outline bodies, hit boxes and hurt boxes, as F1 does");
        command.add_option("--record", play_.record, "Write a recording, for `replay`");
        command
            .add_option("--skin", play_.skins,
                        "Draw a kind from your own walk sheet, whose rows face down, left, right and up")
            ->type_name("KIND=FILE")
            ->allow_extra_args(false)
            ->check([](const std::string& skin) {
                return skin.find('=') == std::string::npos ? "must be like hero=my.png" : "";
            });
        CLI::Option* headless = command.add_flag("--headless", play_.headless, "Play at full speed with no window");
        CLI::Option* ticks = command.add_option("--ticks", play_.ticks, "How many to play; 60 make a second");
        headless->needs(ticks->needs(headless)->check(CLI::Range(std::int64_t{0}, std::int64_t{1} << 40)));
        command.add_option("--inputs", play_.inputs, "A script of what the players do")->needs(headless);
        command.add_option("--trace", play_.trace, "Write a line of JSON after each tick")->needs(headless);
        command.add_option("--screenshot", play_.screenshot, "Write the last picture as a PNG")->needs(headless);
        add_device(command, play_.devices)->needs("--screenshot");
        command.add_option("--load", play_.load, "Start from a saved game")->excludes("--level", "--seed", "--record");
        command.add_option("--save", play_.save, "Write the last tick as a saved game")->needs(headless);
        command.add_option("--data", play_.data, "Keep saves and kept values in this folder, even if headless");
        command.add_flag("--inspect", play_.inspect, "Open the inspector, as F2 does")->excludes(headless);
        add_twice(command, play_.twice)->needs(headless);

        CLI::Option* web = command.add_flag("--web")->description("Serve it to a browser on this machine");
        web->excludes("--headless", "--record", "--renderer", "--threads", "--skin", "--load", "--data", "--inspect");
        add_port(command, web_.port)->needs(web);
        add_runtime(command)->needs(web);
        add_allow(command);
        command.callback([this, web] {
            status_ = *web ? serve_game(games_, play_.game, web_, page_query()) : play_game(games_, play_);
        });
    }

    void add_replay() {
        CLI::App& command = *app_.add_subcommand("replay", "Play a recording, in a window or headless");
        command.add_option("FILE", replay_.file, "What `play --record` wrote")->required();
        command.add_flag("--verify", replay_.verify, "Fail at the first tick that differs from the recording");
        if (!games_.is_own()) {
            command.add_option("--game", replay_.game, "The game to play it in, in place of the one that it names");
        }
        add_language(command, replay_.language, "Such as fr. Default: the one that it was recorded in");
        add_renderer(command, replay_.renderer);
        CLI::Option* headless = command.add_flag("--headless", replay_.headless, "Play at full speed with no window");
        command.add_option("--trace", replay_.trace, "Write a line of JSON after each tick")->needs(headless);
        command.add_option("--screenshot", replay_.screenshot, "Write the last picture as a PNG")->needs(headless);
        add_twice(command, replay_.twice);
        CLI::Option* gif = command.add_option("--gif", replay_.gif.file, "Write it as a GIF, with no window");
        command.add_option("--from", replay_.gif.from, "The second at which the GIF begins")
            ->check(CLI::Range(0.0, 1e9))
            ->needs(gif);
        command.add_option("--to", replay_.gif.to, "The second at which it ends")
            ->check(CLI::Range(0.0, 1e9))
            ->needs(gif);
        command.add_option("--scale", replay_.gif.scale, "How many times the game's size it is")
            ->check(CLI::Range(1, 8))
            ->needs(gif);
        command
            .add_flag("--inspect", replay_.inspect, "Open it in the inspector, with the whole of it on the timeline")
            ->excludes("--headless", "--verify", "--gif", "--twice");
        command.callback([this, gif] {
            replay_.headless = replay_.headless || replay_.twice || *gif;
            status_ = replay_game(games_, replay_);
        });
    }

    void add_test() {
        CLI::App& command = *app_.add_subcommand("test", "Run the scenarios in a game's folder tests");
        add_game(command, test_.game);
        command.add_option("NAME", test_.names, "Only these");
        command.add_option("--pictures", test_.pictures,
                           "The folder for pictures of failures. Default: " + std::string(default_pictures_folder));
        add_twice(command, test_.twice);
        command.callback([this] { status_ = test_game(games_, test_); });
    }

    void add_explore() {
        CLI::App& command = *app_.add_subcommand("explore", "Have a bot playtest a game, and report what it finds");
        ExploreOptions& options = explore_.options;
        add_game(command, explore_.game);
        command.add_option("--level", explore_.level,
                           "Only this level, by name or from 0. In a world, the room to start in");
        CLI::Option* seconds =
            command
                .add_option("--seconds", options.seconds,
                            "The time for all levels together. Default: 60 for each, or 15 for a room")
                ->check(CLI::Range(0.01, 1e7));
        command
            .add_option("--ticks", options.ticks, "A budget in ticks, with which the result depends only on the seed")
            ->check(CLI::Range(std::int64_t{1}, std::int64_t{1} << 50))
            ->excludes(seconds);
        command.add_option("--seed", options.seed, "The seed of the game's and the bot's random numbers");
        command.add_option("--goal", options.goal, "A condition that counts as finishing, such as 'game.coins >= 50'");
        command.add_option("--json", explore_.json, "Write the results to this file");
        command.add_option("--report", explore_.report, "Write a page with heat maps to this folder");
        command.add_option("--threads", options.threads, "Default: one for each core")->check(CLI::Range(0, 256));
        command.add_option("--memory", explore_.megabytes, "The megabytes for snapshots. Default: 1024")
            ->check(CLI::Range(1, 1 << 20));
        CLI::Option* shard =
            command.add_option("--shard", explore_.shard, "Do only this part of the work")->type_name("I/N");
        command.add_flag("--whole", options.whole_game, "Only play from the title to the end, as one recording")
            ->excludes(shard);
        command.add_option("--merge", explore_.merge, "Play nothing, and join these files from --json");
        command.add_option("--keep", explore_.keep, "Play nothing, and make a scenario of this finding's recording");
        add_allow(command);
        command.callback([this] { status_ = explore_game(games_, explore_); });
    }

    void add_check_and_bake() {
        CLI::App& check = *app_.add_subcommand("check", "Report the mistakes in a game and its scenarios");
        add_game(check, game_);
        add_allow(check);
        check.callback([this] { status_ = check_game(games_, game_); });

        CLI::App& strings = *app_.add_subcommand("strings", "List a game's texts in text/game.pot, for translators");
        add_game(strings, game_);
        add_allow(strings);
        strings.callback([this] { status_ = write_strings(games_, game_); });

        CLI::App& bake = *app_.add_subcommand("bake", "Make a game into one file, a bundle");
        add_game(bake, game_);
        bake.add_option("-o,--output", output_, "The file to write")->required();
        bake.add_flag("--verbose", verbose_, "List the work that the cache could not spare");
        add_allow(bake);
        bake.callback([this] { status_ = bake_game(games_, game_, output_, verbose_); });
    }

    void add_export() {
        CLI::App& command = *app_.add_subcommand("export", "Make what a player gets");
        add_game(command, game_);
        CLI::Option_group& target = *command.add_option_group("Target");
        target.require_option(1);
        target.add_option("--web", web_.folder, "The folder for a web page. FOLDER.zip is written beside it")
            ->type_name("FOLDER");
        CLI::Option* desktop =
            target
                .add_option("--desktop", output_,
                            "The folder for a program with the game inside. FOLDER.zip is written beside it")
                ->type_name("FOLDER");
        const auto choose_system = [this](const std::string& name) {
            system_ = name == "windows" ? DesktopSystem::windows : DesktopSystem::gnu_linux;
        };
        command.add_option_function<std::string>("--for", choose_system, "The program's system. Default: this one")
            ->transform(CLI::IsMember({"windows", "linux"}, CLI::ignore_case))
            ->needs(desktop);
        // The npm package runs on systems for which there is no runtime, so it has no default.
        if (is_npm_package) desktop->needs(command.get_option("--for")->description("The program's system"));
        add_runtime(command);
        add_allow(command);
        command.callback([this, desktop] {
            status_ = *desktop ? export_program(games_, game_, output_, web_.runtime, system_)
                               : export_game(games_, game_, web_);
        });
    }

    static CLI::Option* add_art_pack(CLI::App& command, PackOptions& art, const char* meaning) {
        CLI::Option* sprite = command.add_option("--sprite", art.path, meaning)->type_name("PACK");
        add_frame(command, art.frame, "The size of its frames. Default: found from the pictures")->needs(sprite);
        command.add_option("--pick", art.pick, "Which of its creatures, by part of a name")->needs(sprite);
        return sprite;
    }

    void add_new() {
        CLI::App& command = *app_.add_subcommand("new", "Start a small game that already plays");
        command.add_option("DIR", new_.folder, "A new folder, after which the game is named")->required();
        command.add_option("--template", new_.from_template, "The kind of game. Default: top")
            ->check(CLI::IsMember({"side", "top", "grid", "first-person", "twin-stick"}));
        add_art_pack(command, new_.art, "Your own art for its enemy: a folder, a zip file, a sheet or any art file");
        CLI::Option* hero =
            command.add_option("--hero", new_.hero, "Your own art for its hero. Default: that of --sprite")
                ->type_name("PACK")
                ->expected(0, 1);
        command.add_flag("--cpp", new_.has_cpp, "With a CMake project, for words of your own in C++");
        command.callback([this, hero] {
            new_.has_hero = hero->count() > 0;
            status_ = new_game(games_, new_);
        });

        CLI::App& adder = *app_.add_subcommand("add", "Add an enemy to a game, from a pack of art");
        adder.add_option("GAME", add_.game, "A game's folder")->required();
        add_art_pack(adder, add_.art, "Its art: a folder, a zip file, a sheet or any art file")->required();
        adder.add_option("--name", add_.name, "The creature's name. Default: its name in the pack");
        adder.callback([this] { status_ = add_to_game(games_, add_); });

        CLI::App& schemas = *app_.add_subcommand(
            "schemas", "Write JSON Schemas into a game's folder .schemas, for completion in an editor");
        schemas.add_option("GAME", game_, "A game's folder")->required();
        schemas.callback([this] { status_ = update_schemas(game_); });
    }

    void add_edit() {
        CLI::App& command = *app_.add_subcommand("edit", "Edit a game in a browser on this machine");
        command.add_option("GAME", edit_.game, "A game's folder. Default: this folder, if it is a game");
        add_port(command, edit_.port);
        command.add_option("--runtime", edit_.site, "The editor's site. Default: the one that came with this program");
        command.callback([this] { status_ = edit_game(games_, edit_); });
    }

    void add_view() {
        CLI::App& command = *app_.add_subcommand(
            "view", "Show a sprite, a creature or a level in a window, and again when it is saved");
        command.add_option("FILE", view_.file, "Art, a creature's TOML file, a level or a game's folder")->required();
        add_frame(command, view_.frame, "Cut a plain sheet into cells of this size");
        command.add_option("--level", view_.level, "The level to begin with, by name or from 0");
        add_renderer(command, view_.renderer);
        view_.extensions = games_.program().game.extensions;
        if (!games_.is_own())
            command
                .add_option("--web", view_.web, "Write the viewer as a web page into this folder, and open no window")
                ->type_name("FOLDER")
                ->excludes("--level", "--renderer");
        add_allow(command);
        command.callback([this] {
            view_.allow = games_.allowed();
            status_ = view_file(view_);
        });
    }

    void add_inspect_and_render() {
        const char* art_file =
            "An art file, a folder of frames, a creature's TOML file, a Tiled map or an LDtk project";
        CLI::App& lister = *app_.add_subcommand(
            "inspect", "List a sprite's clips, frames, times, directions and boxes, or a map's layers and objects");
        lister.add_option("FILE", inspect_.file, art_file)->required();
        lister.add_flag("--json", inspect_.json, "Write JSON");
        lister
            .add_option("--graph", inspect_.graph,
                        "Write a creature's states and rules as a diagram, for Graphviz or Mermaid")
            ->check(CLI::IsMember({"dot", "mermaid"}))
            ->excludes("--json");
        lister.callback([this] { status_ = inspect(inspect_); });

        CLI::App& drawer = *app_.add_subcommand("render", "Draw a frame, a contact sheet, an animated GIF or a level");
        drawer.add_option("FILE", render_.file, art_file)->required();
        drawer.add_option("--frame", render_.frame, "The frame, from 0");
        drawer.add_option("--name", render_.name, "The clip that --frame counts in, or a region of an atlas");
        drawer.add_option("--index", render_.index, "Which of the regions of that name")->needs("--name");
        drawer.add_flag("--sheet", render_.sheet, "Draw every frame, in a row for each clip and direction")
            ->excludes("--frame", "--index");
        drawer.add_option("--direction", render_.direction, "Degrees, clockwise from 0 = right");
        drawer.add_option("--level", render_.level, "Of an LDtk project: its number from 0, or its name");
        drawer.add_option("--hide", render_.hide, "Layers to leave out, as A,B")
            ->delimiter(',')
            ->allow_extra_args(false);
        drawer.add_option("-o,--output", render_.output, "The PNG file to write. A GIF takes the whole clip")
            ->required();
        drawer.callback([this] { status_ = render(render_); });
    }

    void add_pack() {
        CLI::App& command = *app_.add_subcommand("pack", "Make sheets into one JSON file, with a clip for each");
        command.add_option("SHEET", pack_.sheets, "Each clip is named after its file")->required();
        add_frame(command, pack_.frame, "The size of a cell")->required();
        command.add_option("--fps", pack_.fps, "Frames a second")->check(CLI::Range(0.02, 1000.0))->required();
        command.add_option("--name", pack_.name, "The sprite's. Default: the output's");
        command.add_option("-o,--output", pack_.output, "The JSON file to write")->required();
        command.callback([this] { status_ = pack(pack_); });
    }

    Games games_;
    CLI::App app_{"With no command, it plays."};
    int status_ = 0;
    PlayArguments play_;
    ReplayArguments replay_;
    TestArguments test_;
    ExploreArguments explore_;
    NewArguments new_;
    AddArguments add_;
    WebArguments web_;
    EditArguments edit_;
    InspectArguments inspect_;
    RenderArguments render_;
    PackArguments pack_;
    ViewArguments view_;
    DesktopSystem system_ = this_desktop_system;
    bool verbose_ = false;
    std::string game_;
    std::string output_;
};

}  // namespace

int run_command_line(const Games& games, int argc, char** argv) try {
#ifdef SIGPIPE
    // With these signals ignored, a closed pipe or a full quota makes a write fail, and the failure is reported.
    std::signal(SIGPIPE, SIG_IGN);
    std::signal(SIGXFSZ, SIG_IGN);
#endif
#ifdef _WIN32
    // The console would otherwise show UTF-8 in an old code page. It is put back for the programs that run later.
    static const UINT code_page = GetConsoleOutputCP();
    SetConsoleOutputCP(CP_UTF8);
    std::atexit([] { SetConsoleOutputCP(code_page); });
#endif
    const int status = CommandLine(games).run(argc, argv);
    if (std::fflush(stdout) == 0 && std::ferror(stdout) == 0) return status;
    std::perror("cannot write the output");
    return 1;
} catch (const std::bad_alloc&) {
    std::fputs("there is not enough memory\n", stderr);
    return 1;
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}

}  // namespace bestiary::cli

int bestiary::run_with_tools(const Program& program, int argc, char** argv) {
    return cli::run_command_line(cli::Games(program), argc, argv);
}
