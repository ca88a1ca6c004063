// The folders under games/ and the menu of them, baked into the program by apps/embed.
#pragma once

#include "games.h"

namespace bestiary::cli {

std::vector<BuiltInGame> built_in_games();

}  // namespace bestiary::cli
