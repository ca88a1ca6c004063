// Finds which quads touch each tile of the screen. Keeps its memory from frame to frame.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include <bestiary/draw_list.h>

#include "render/placement.h"
#include "render/soft/tile.h"

namespace bestiary::render::raster {

class TileGrid {
public:
    void fill(const DrawList& list, const Atlas& atlas);

    int count() const { return columns_ * rows_; }
    // Valid until the next `fill`.
    Tile tile(int index) const;

private:
    template <typename Visit>
    void for_each_tile(Bounds bounds, Visit visit) const;

    Size size_;
    Color background_;
    int columns_ = 0;
    int rows_ = 0;
    std::vector<Placement> placements_;
    std::vector<std::uint32_t> order_;  // Indexes of placements, tile after tile.
    std::vector<std::size_t> ends_;     // Of each tile's part of `order_`.
};

}  // namespace bestiary::render::raster
