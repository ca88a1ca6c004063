// Measures how well a crowd behaves, so that a fast tick cannot hide a crowd that is piled up or stuck.
#pragma once

#include <string>
#include <vector>

#include "horde_inputs.h"

namespace bestiary::bench {

// Reports what the peers report, by the same method: the median distance to the nearest neighbour, in diameters of half
// a tile; how many centres are inside walls; and the median distance to the player.
std::string crowd_quality(std::vector<TilePoint> bodies, const std::vector<std::string>& rows, TilePoint player);

}  // namespace bestiary::bench
