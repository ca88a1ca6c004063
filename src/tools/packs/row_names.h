// Guesses which row of a sprite sheet is which animation, from how the figure moves in it.
#pragma once

#include <string>
#include <vector>

#include "tools/packs/poses.h"

namespace bestiary::tools::packs {

// Returns "idle", "walk", "attack", "hurt", "die" or nothing for each row. No row may be empty or have a blank frame.
std::vector<std::string> guess_row_names(const std::vector<PoseLine>& rows);

}  // namespace bestiary::tools::packs
