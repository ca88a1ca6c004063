// Reports what a game asks of a staggered or hexagonal map that works only where the cells are squares.
#pragma once

#include <map>
#include <string>

#include "bake/layer.h"
#include "model/game.h"

namespace bestiary::baker {

// The word "staggered" or "hexagonal", for each such map, by the text of its level's key `map`.
using StaggeredMaps = std::map<std::string, std::string>;

void check_staggered_maps(const Game& game, const StaggeredMaps& maps, Problems& problems);

}  // namespace bestiary::baker
