// Works out which texels of the light map one light cannot reach. The shadow of each edge is a polygon, which is filled
// as a font's outline is: each side marks where the coverage changes, and a running sum gives the coverage. The sums run
// down the columns, so that a whole row can be added at once.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include <bestiary/lighting.h>

#include "render/layer.h"

namespace bestiary::render::raster {

// An ellipse, such as the area that a light reaches.
struct Ellipse {
    FloatPair centre;
    FloatPair radii;
};

class ShadowMask {
public:
    // Casts the shadows of `edges` into a mask of this size. The light is given twice: in the units of the edges, and in
    // texels from the mask's top left corner.
    void fill(std::span<const ShadowEdge> edges, Ellipse light, Ellipse in_mask, Size size);

    // Returns how much more shadow each texel of a row has than the one above it. A shadow is complete at 1 or more.
    const float* changes_in(int row) const { return &changes_[static_cast<std::size_t>(row) * size_.width]; }

private:
    void add_far_end(FloatPair first, FloatPair last);
    void add_side(FloatPair from, FloatPair to);

    std::vector<float> changes_;  // It has two spare rows, which take the changes that fall below the mask.
    Size size_;
    Ellipse in_mask_;
};

}  // namespace bestiary::render::raster
