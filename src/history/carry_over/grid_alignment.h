// Lines up two versions of a level, by finding which rows and columns were inserted or removed.
#pragma once

#include <bestiary/math.h>

#include "history/recording/renumbering.h"

namespace bestiary::history {

// A placement, as something to line a level up by.
struct Landmark {
    Point cell;
    std::uint64_t identity = 0;  // A hash that is the same wherever whole tiles have moved it.
};

// All that is known of one version of a level.
struct LevelLayout {
    Size grid;
    std::vector<std::uint16_t> cells;  // Row by row. Empty if the tiles are not known.
    std::vector<std::uint64_t> tiles;  // By a cell's value: a hash of the tile's name, or 0 for an empty tile.
    std::vector<Landmark> landmarks;
};

// For each old column and row, its new index.
struct GridAlignment {
    recording::Places columns;
    recording::Places rows;
};

enum class GridAxis : std::uint8_t { columns, rows };

// The result can depend on which axis is lined up first, so a caller may try both.
GridAlignment align_grids(const LevelLayout& old, const LevelLayout& now, GridAxis first);

}  // namespace bestiary::history
