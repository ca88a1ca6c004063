// The entry point of the command line, which serves both the `bestiary` program and a game with its own C++.
#pragma once

#include "games.h"

namespace bestiary::cli {

// Returns the exit status: 0 for success, 1 for bad input or a failed check, and 2 for wrong usage.
int run_command_line(const Games& games, int argc, char** argv);

}  // namespace bestiary::cli
