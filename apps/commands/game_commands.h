// The commands that take a game. Each returns the exit status.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include <bestiary/play.h>

#include "games.h"

namespace bestiary::cli {

struct PlayArguments {
    std::string game;
    std::optional<int> level;
    std::optional<std::uint64_t> seed;
    RendererKind renderer = RendererKind::automatic;
    int threads = 0;
    bool overlay = false;
    bool headless = false;
    std::int64_t ticks = 0;
    std::string inputs;
    std::string trace;
    std::string screenshot;
    std::string record;
    std::vector<std::string> skins;  // Each KIND=FILE.
};

struct ReplayArguments {
    std::string file;
    std::string game;
    RendererKind renderer = RendererKind::automatic;
    bool verify = false;
    bool headless = false;
    std::string trace;
    std::string screenshot;
};

int play_game(const Games& games, const PlayArguments& arguments);
// Shows the built-in games, and plays the one that is chosen.
int play_from_menu(const Games& games);
int replay_game(const Games& games, const ReplayArguments& arguments);
int check_game(const Games& games, const std::string& game);
int bake_game(const Games& games, const std::string& game, const std::string& output, bool lists_work);

}  // namespace bestiary::cli
