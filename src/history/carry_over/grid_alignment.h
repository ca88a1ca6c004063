// Aligns two versions of a level, by finding which rows and columns were inserted or removed.
#pragma once

#include <bestiary/math.h>

#include "history/recording/renumbering.h"

namespace bestiary::history {

// A placed creature, which helps to align the level as a distinctive tile would.
struct Landmark {
    Point cell;
    std::uint64_t identity = 0;  // A hash that does not change when the creature is moved by whole tiles.
};

// Everything that is known about one version of a level.
struct LevelLayout {
    Size size_in_tiles;
    std::vector<std::uint16_t> cells;  // Row by row. Empty if the tiles are not known.
    std::vector<std::uint64_t> tiles;  // For each value in `cells`: a hash of the tile's name, or 0 for an empty tile.
    std::vector<Landmark> landmarks;
};

// For each old column and row, its new index, or nothing if it was removed.
struct GridAlignment {
    IndexMap columns;
    IndexMap rows;
};

enum class GridAxis : std::uint8_t { columns, rows };

// The result can depend on which axis is aligned first, so a caller may try both.
GridAlignment align_grids(const LevelLayout& old, const LevelLayout& now, GridAxis first);

}  // namespace bestiary::history
