// Recognises a blit: a quad that copies its picture texel for texel, as most tiles, glyphs and sprites do. Placing one
// takes a few additions, where `prepare_quad` takes about a hundred operations, and gives the same pixels.
#pragma once

#include <cmath>
#include <cstdint>
#include <cstring>
#include <optional>

#include <bestiary/draw_list.h>

#include "render/raster_quad.h"

namespace bestiary::render::raster {

// Returns the pixels that the quad's picture covers, which may reach past the target's edges. `picture` is its size.
// It returns nothing if the quad is not a blit, or is off the target. A blit may be flipped and tinted.
inline std::optional<Bounds> blit_bounds(const Quad& quad, Size picture, Size target) {
    if (quad.scale.x != 1 || quad.scale.y != 1 || quad.rotation != 0 || quad.flash.a != 0) return std::nullopt;
    // Filtering changes a picture that is at all between pixels. Without it, only an edge that is almost exactly
    // half-way needs the care that `prepare_quad` takes.
    const float tolerance = quad.smooth ? 0 : 0.48F;
    const auto place = [&](float at, float pivot, bool flips, int texels, int pixels, int& first, int& end) {
        // Adding the bias leaves the nearest integer in a float's low bits, which is quicker than WebAssembly's checked
        // conversion. A number that is too large for that gives an integer that is far off the target.
        constexpr float bias = 3 << 22;
        constexpr std::uint32_t bias_bits = 0x4b400000;
        const float edge = flips ? at + pivot : at - pivot, biased = edge + bias;
        std::uint32_t bits = 0;
        std::memcpy(&bits, &biased, sizeof bits);
        const std::uint32_t last = bits - bias_bits - 1 + static_cast<std::uint32_t>(flips ? 0 : texels);
        if (last >= static_cast<std::uint32_t>(pixels + texels - 1)) return false;
        end = static_cast<int>(last) + 1;
        first = end - texels;
        return std::abs(edge - (biased - bias)) <= tolerance;
    };
    Bounds bounds;
    if (place(quad.at.x, quad.pivot.x, quad.flip_x, picture.width, target.width, bounds.left, bounds.right) &&
        place(quad.at.y, quad.pivot.y, quad.flip_y, picture.height, target.height, bounds.top, bounds.bottom))
        return bounds;
    return std::nullopt;
}

}  // namespace bestiary::render::raster
