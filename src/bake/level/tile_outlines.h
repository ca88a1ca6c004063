// Works out where a tile's collision shapes lie on the ground once the tile is flipped, stretched and turned.
#pragma once

#include "bake/level/shape_cutter.h"
#include "import/level/source_level.h"

namespace bestiary::baker {

// The collision shapes of a tile or an object of a map, before it is placed.
struct TileOutlines {
    std::vector<Outline> outlines;  // In the pixels of a rectangle of `size`, before the flips.
    Size size;
    TileFlips flips;
    // Tiled's shapes are drawn on the tile's picture, and go where that goes. The legend's lie on the tile's ground.
    bool is_on_picture = false;

    // Returns the outlines for a tile that stands on the box `ground` and is drawn as `picture`.
    std::vector<Outline> placed(const Box& ground, const Stamp& picture, const Projection& projection) const;
};

// Moves each point that is less than a quarter of a pixel from a side of the box onto that side. A shape that was drawn
// by hand often misses its tile's edge by that much, which would leave slivers and gaps between tiles.
void snap_to_sides(std::vector<Outline>& outlines, const Box& box);

}  // namespace bestiary::baker
