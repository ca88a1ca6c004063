// Prepares colour grading and the vignette as integers, which every renderer then applies in the same way.
#pragma once

#include <array>
#include <cstdint>

#include <bestiary/draw_list.h>

#include "render/layer.h"

namespace bestiary::render::raster {

// The numbers of a ColorGrade's matrix have this many bits of fraction.
inline constexpr int grade_bits = 12;

struct ColorGrade {
    // A row for each of red, green and blue: how much it takes of the old red, green and blue, and what is added.
    std::array<std::array<std::int32_t, 4>, 3> matrix;
    Color vignette;
    Size size;  // The size of the picture.

    // Returns how far a pixel is from the picture's middle along an axis of `length` pixels, from -1024 to 1024.
    static int off_centre(int pixel, int length) { return (2 * pixel + 1 - length) * off_centre_step(length) >> 16; }
    static int off_centre_step(int length) { return (1 << 26) / length; }
};

ColorGrade prepare_grade(const Grading& grading, Size size);

}  // namespace bestiary::render::raster
