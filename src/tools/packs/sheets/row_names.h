// Guesses which row of a sprite sheet is which animation, from how the figure moves in it and from the rows' order.
#pragma once

#include <string>
#include <vector>

#include "tools/packs/poses.h"

namespace bestiary::tools::packs {

struct RowName {
    std::string name;      // "idle", "walk", "attack", "hurt", "die" or nothing.
    bool is_weak = false;  // The row hardly looks the part, or another suits it nearly as well.
};

// No row may be empty or have a blank frame.
std::vector<RowName> guess_row_names(const std::vector<PoseLine>& rows);

}  // namespace bestiary::tools::packs
