// Decodes the tiles of a Tiled tile layer, in any of Tiled's encodings and compressions.
#pragma once

#include "import/level/map_job.h"

namespace bestiary::importers {

struct TileData {
    // The cells that the layer covers. In an infinite map, that is the bounds of the 16 by 16 blocks that are in use.
    Rect span;
    std::vector<std::uint32_t> gids;  // Tiled's global tile ids, row by row. 0 is an empty cell.
};

TileData read_tile_data(const JsonValue& layer, bool is_infinite, MapJob& job);

}  // namespace bestiary::importers
