// The light map: how much red, green and blue light reaches each part of a frame. It is computed on the CPU, once, and
// both renderers then multiply what they draw by it, so they always agree on light.
#pragma once

#include <cstdint>
#include <vector>

#include <bestiary/image.h>
#include <bestiary/lighting.h>

#include "render/light_sums.h"
#include "render/shadow_mask.h"

namespace bestiary::render::raster {

// A channel of the light map with the value `1 << light_bits` leaves colours as they are. 255 nearly doubles them.
inline constexpr int light_bits = 7;
inline constexpr float light_per_color_level = (1 << light_bits) / 255.0F;

// Returns one channel of a colour under one channel of light.
constexpr int lit(int channel, int light) {
    const int product = channel * light >> light_bits;
    return product < 255 ? product : 255;
}

// Which part of a `Lighting` a light map covers, in the units of the lights' positions.
struct LightGrid {
    FloatPair corner;      // The top left corner of the first texel.
    float texel_size = 1;  // The width and height of a texel.
    Size size;             // The number of columns and rows of texels.
};

class LightMap {
public:
    // Computes the light at the centre of each texel. It reuses its memory from frame to frame.
    void fill(const Lighting& lighting, const LightGrid& grid);

    const LightGrid& grid() const { return grid_; }
    // The alpha of every texel is `1 << light_bits`, so that light does not change a picture's opacity.
    const Image& texels() const { return texels_; }

private:
    void add(const Light& light, float aspect, light_loops::LightSums sums);

    std::vector<float> sums_;
    ShadowMask shadows_;
    LightGrid grid_;
    Image texels_;
};

}  // namespace bestiary::render::raster
