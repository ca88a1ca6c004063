// Works out which texels of the light map one light cannot reach. The shadow of each edge is a polygon, which is filled
// as a font's outline is: each side marks where the coverage changes, and running sums give the coverage. The sums run
// down the columns, so that a whole row can be added at once. What is stored is the second difference, with which a
// side that crosses many rows of a column takes no more marks than one that crosses a single row.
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
    // Call this once for each frame. The edges must outlive the calls to `cast`.
    void set_edges(std::span<const ShadowEdge> edges);
    // Makes a mask of this size with no shadow.
    void clear(Size size);
    // Casts the shadows of the edges into the mask. The light is given twice: in the units of the edges, and in
    // texels from the mask's top left corner.
    void cast(Ellipse light, Ellipse in_mask);

    // Returns the mask's rows, one after another. Adding them up from the top gives how much more shadow each texel has
    // than the one above it, and adding that up gives the shadow, which is complete at 1 or more.
    const float* second_differences() const { return marks_.data(); }

private:
    void add_far_end(FloatPair first, FloatPair last);
    void add_side(FloatPair from, FloatPair to);

    // The bounding box of some edges that follow each other in the list. They are usually close together, so a light
    // that is far away rules them all out with one test.
    struct Group {
        FloatPair least;
        FloatPair most;
        std::span<const ShadowEdge> edges;
    };

    std::vector<Group> groups_;
    std::vector<const Group*> near_;  // The groups that the light may reach.
    std::vector<float> marks_;        // It has three spare rows, which take the marks that fall below the mask.
    Size size_;
    Ellipse in_mask_;
};

}  // namespace bestiary::render::raster
