#pragma once

#include "games.h"

namespace bestiary::cli {

// Gives the exit status: 0 for success, 1 for bad input or a failed check, 2 for wrong usage.
int run_command_line(const Games& games, int argc, char** argv);

}  // namespace bestiary::cli
