// Finds the stretches of a group's pixels that repeat earlier ones, so that a bundle can store them as copies (LZ77).
// A copy may reach back any distance, because the frames of an animation often share most of their pixels.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include <bestiary/math.h>

#include "bake/layer.h"

namespace bestiary::baker {

// A run of literal pixels, and then a copy. Neither crosses the end of a picture.
struct PixelMatch {
    std::uint32_t literals = 0;
    std::uint32_t length = 0;  // It is 0 if the literals end the picture.
    std::uint32_t distance = 0;
};

// `pixels` holds pictures of the given sizes, one after another. `literal_bits` is roughly what a pixel costs as a
// literal if it differs from both the pixel to its left and the one above it.
std::vector<PixelMatch> find_pixel_matches(std::span<const std::uint32_t> pixels, std::span<const Size> sizes,
                                           int literal_bits);

}  // namespace bestiary::baker
