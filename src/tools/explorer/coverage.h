// Lists the states, rules and clips of a game that never ran while the explorer played.
#pragma once

#include <bestiary/tools/explore.h>

#include "tools/explorer/search/playthrough.h"

namespace bestiary::tools {

// Only the kinds that can appear in `levels` count. A line that several kinds inherit has run if it ran for any of
// them. The stock files are left out, and so are screens, since the explorer never pauses the game.
std::vector<UnusedPart> unused_parts(const GameProfile& profile, const Sightings& seen, const std::vector<int>& levels);

}  // namespace bestiary::tools
