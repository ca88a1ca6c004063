// Declares the commands that take a game: `play`, `menu`, `replay`, `test`, `export --desktop`, `check`, `strings` and
// `bake`. Each function returns the exit status. command_line.cpp describes each option.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include <bestiary/play.h>
#include <bestiary/tools/export.h>

#include "games.h"
#include "gif_recorder.h"

namespace bestiary::cli {

struct PlayArguments {
    std::string game;
    std::optional<std::string> level;  // A level's name or number.
    std::optional<std::uint64_t> seed;
    std::string language;
    RendererKind renderer = RendererKind::automatic;
    int threads = 0;
    bool overlay = false;
    DevicesInUse devices;  // Whose buttons the screenshot names.
    bool headless = false;
    std::int64_t ticks = 0;
    std::string inputs;
    std::string trace;
    std::string screenshot;
    std::string record;
    std::string load;
    std::string save;
    std::string data;
    bool inspect = false;
    bool twice = false;
    std::vector<std::string> skins;  // Each has the form KIND=FILE.
};

struct ReplayArguments {
    std::string file;
    std::string game;
    std::string language;
    RendererKind renderer = RendererKind::automatic;
    bool verify = false;
    bool headless = false;
    std::string trace;
    std::string screenshot;
    bool inspect = false;
    bool twice = false;
    GifArguments gif;
};

inline constexpr const char* default_pictures_folder = "failed-tests";

struct TestArguments {
    std::string game;
    std::vector<std::string> names;
    std::optional<std::string> pictures;
    bool twice = false;
};

int play_game(const Games& games, const PlayArguments& arguments);
// Shows the built-in games, and plays the one that is chosen.
int play_from_menu(const Games& games);
int replay_game(const Games& games, const ReplayArguments& arguments);
int test_game(const Games& games, const TestArguments& arguments);
int export_program(const Games& games, const std::string& game, const std::filesystem::path& folder,
                   const std::filesystem::path& runtime, DesktopSystem system);
int check_game(const Games& games, const std::string& game);
int write_strings(const Games& games, const std::string& game);
int bake_game(const Games& games, const std::string& game, const std::string& output, bool verbose);

}  // namespace bestiary::cli
