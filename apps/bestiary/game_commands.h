// The commands that take a game. Each returns the exit status.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

namespace bestiary::cli {

struct PlayArguments {
    std::string game;
    std::optional<int> level;
    std::optional<std::uint64_t> seed;
    int threads = 0;
    bool overlay = false;
    bool headless = false;
    std::int64_t ticks = 0;
    std::string inputs;
    std::string trace;
    std::string screenshot;
    std::string record;
};

struct ReplayArguments {
    std::string file;
    std::string game;
    bool verify = false;
    bool headless = false;
    std::string trace;
    std::string screenshot;
};

std::string built_in_names();

int play_game(const PlayArguments& arguments);
int replay_game(const ReplayArguments& arguments);
int check_game(const std::string& game);
int bake_game(const std::string& game, const std::string& output);

}  // namespace bestiary::cli
