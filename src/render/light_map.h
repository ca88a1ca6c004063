// The light map: how much red, green and blue light reaches each part of a frame. It is computed on the CPU, once, and
// both renderers then multiply what they draw by it, so they always agree on light.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include <bestiary/image.h>
#include <bestiary/lighting.h>

#include "render/shadow_mask.h"

namespace bestiary::render::raster {

// A channel of the light map with the value `1 << light_bits` leaves colours as they are. 255 nearly doubles them.
inline constexpr int light_bits = 7;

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
    // Texels are worked on in blocks of this many in a row. A loop of fixed length is one that compilers vectorise.
    static constexpr int block = 4;
    using Floats = std::array<float, block>;

    // The light that a block has had so far.
    struct Sums {
        Floats red, green, blue;
    };

    void add(const Light& light, float aspect);

    std::vector<Sums> sums_;
    int blocks_in_row_ = 0;
    std::vector<Floats> shadow_;  // The shadow on the row that is being lit.
    ShadowMask shadows_;
    LightGrid grid_;
    Image texels_;
};

}  // namespace bestiary::render::raster
