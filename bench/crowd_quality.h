#pragma once

#include <string>
#include <vector>

#include "horde_inputs.h"

namespace bestiary::bench {

// In the peers' words and by their method: the median distance to the nearest neighbour, in diameters of half a tile;
// the centres inside walls; and the median distance to the player.
std::string crowd_quality(std::vector<TilePoint> bodies, const std::vector<std::string>& rows, TilePoint player);

}  // namespace bestiary::bench
