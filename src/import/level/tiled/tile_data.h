// The numbers in a Tiled tile layer, in any encoding.
#pragma once

#include "import/level/map_job.h"

namespace bestiary::importers {

struct TileData {
    Rect span;                        // Of an infinite map's layer: the blocks of 16 by 16 that are used.
    std::vector<std::uint32_t> gids;  // Row by row.
};

TileData read_tile_data(const JsonValue& layer, bool is_infinite, MapJob& job);

}  // namespace bestiary::importers
