// The folders under games/ and the menu of them, baked into the program by apps/embed.
#pragma once

#include "games.h"

namespace bestiary::cli {

std::vector<BuiltIn> built_in_games();
std::vector<BuiltIn> built_in_templates();

}  // namespace bestiary::cli
