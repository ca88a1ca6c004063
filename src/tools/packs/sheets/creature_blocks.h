// Finds the creatures of a sheet that has several side by side, each in a block of cells.
#pragma once

#include <vector>

#include "import/pixels.h"
#include "tools/layer.h"

namespace bestiary::tools::packs {

// Returns the area of each creature's block, row by row, or nothing if the colours do not change from side to side.
std::vector<Rect> find_creature_blocks(const Image& sheet, const SheetGrid& grid);

}  // namespace bestiary::tools::packs
