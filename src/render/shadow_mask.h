// Works out which texels of the light map one light cannot reach. The shadow of each edge is a polygon, which is filled
// as a font's outline is: each side marks where the coverage changes along a row, and a running sum gives the coverage.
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
    // Casts the shadows of `edges` into a mask of this size. The light is given twice: in the units of the edges, and
    // in texels from the mask's top left corner.
    void fill(std::span<const ShadowEdge> edges, Ellipse light, Ellipse in_mask, Size size);

    // Whether any shadow fell. If none did, there are no rows to read.
    bool has_shadow() const { return has_shadow_; }
    // Adding up a row from its start gives the shadow on each texel, which is complete at 1 or more.
    const float* row(int y) const { return &changes_[static_cast<std::size_t>(y) * size_.width]; }

private:
    void cast(FloatPair from, FloatPair to);
    void add_side(FloatPair from, FloatPair to);

    std::vector<float> changes_;
    Size size_;
    Ellipse in_mask_;
    bool has_shadow_ = false;
};

}  // namespace bestiary::render::raster
