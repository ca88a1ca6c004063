// Declares the `explore` command. command_line.cpp describes each option.
#pragma once

#include <bestiary/tools/explore.h>

#include "games.h"

namespace bestiary::cli {

inline constexpr const char* default_exploration_folder = "exploration";

struct ExploreArguments {
    std::string game;
    ExploreOptions options;
    std::string level;
    std::string shard;  // It has the form I/N.
    int megabytes = 1024;
    std::string json;
    std::string report;
    std::vector<std::string> merge;
    std::string keep;
};

int explore_game(const Games& games, ExploreArguments arguments);

}  // namespace bestiary::cli
