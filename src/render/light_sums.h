// The SIMD loops of the light map, which add up how much light each texel gets.
#pragma once

#include <cstddef>

#include <bestiary/image.h>
#include <bestiary/lighting.h>

#include "render/layer.h"

namespace bestiary::render::raster::light_loops {

// The light that the texels have had so far. A row of texels is a row of red sums, one of green and one of blue.
struct LightSums {
    float* first = nullptr;
    std::ptrdiff_t width = 0;  // The length of each of those rows, which is at least `max_lanes` more than the map's.
};

// How much of a cone light goes in each direction. Angles are compared by their squared cosines, with the sign kept,
// which needs no square root.
struct Beam {
    FloatPair ahead;  // A unit vector.
    float edge = 0;   // The squared cosine at which the beam ends.
    float rise = 0;   // How fast the beam brightens as the squared cosine grows from there.
};

// One light, in texels.
struct LightPatch {
    Rect texels;       // Those that it may reach. The width is a multiple of `max_lanes`.
    FloatPair centre;  // It is measured from the top left corner of `texels`.
    FloatPair radii;
    float red = 0;
    float green = 0;
    float blue = 0;
    const Beam* beam = nullptr;      // It is null unless the light is a cone.
    const float* shadows = nullptr;  // From `ShadowMask::second_differences`, for a mask of the size of `texels`.
};

void add_light(const LightPatch& light, LightSums sums);

// Rounds the sums, with `ambient` added to them, into the texels of `map`.
void round_light(LightSums sums, Color ambient, Image& map);

}  // namespace bestiary::render::raster::light_loops
