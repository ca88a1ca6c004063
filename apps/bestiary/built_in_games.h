// Declares the data that is compiled into the `bestiary` program. apps/embed generates the definitions at build time.
#pragma once

#include "games.h"

namespace bestiary::cli {

// Returns the bundle of each folder under games/, and of the menu that lists them.
std::vector<BuiltIn> built_in_games();
// Returns each file under templates/, named by its path in that folder.
std::vector<BuiltIn> built_in_templates();

}  // namespace bestiary::cli
