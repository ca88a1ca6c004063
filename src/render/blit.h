// Recognises a blit: a quad that copies its picture texel for texel, as most tiles, glyphs and sprites do. Placing one
// takes a few additions, where `prepare_quad` takes about a hundred operations, and gives the same pixels.
#pragma once

#include <cmath>
#include <cstdint>
#include <cstring>
#include <optional>

#include <bestiary/draw_list.h>

#include "render/layer.h"

namespace bestiary::render::raster {

// Returns where the top left corner of the quad's picture is on the target, or nothing if the quad is not a blit. A
// blit may be tinted. It may also be flipped, and its picture then lies on the other side of that corner. Both
// coordinates fit in 16 bits.
inline std::optional<Point> blit_corner(const Quad& quad) {
    const auto bits_of = [](float value) {
        std::uint32_t bits = 0;
        std::memcpy(&bits, &value, sizeof bits);
        return bits;
    };
    constexpr std::uint32_t one = 0x3f800000;
    if (((bits_of(quad.scale.x) ^ one) | (bits_of(quad.scale.y) ^ one) | bits_of(quad.rotation) | quad.flash.a) != 0)
        return std::nullopt;
    const float x = quad.flip_x ? quad.at.x + quad.pivot.x : quad.at.x - quad.pivot.x;
    const float y = quad.flip_y ? quad.at.y + quad.pivot.y : quad.at.y - quad.pivot.y;

    // Adding the bias leaves the nearest integer, plus `half_range`, in a float's low 16 bits. That is quicker than
    // WebAssembly's checked conversion. A number that is too large for those, or not finite, changes the high bits.
    constexpr int half_range = 1 << 15;
    constexpr float bias = (3 << 22) + half_range;
    constexpr std::uint32_t high_bits = 0x4b400000;
    const std::uint32_t column = bits_of(x + bias) ^ high_bits, row = bits_of(y + bias) ^ high_bits;
    if ((column | row) >= 2 * half_range) return std::nullopt;

    // Filtering changes a picture that is at all between pixels. Without it, only an edge that is almost half-way needs
    // the care that `prepare_quad` takes.
    const float across = x - (x + bias - bias), down = y - (y + bias - bias);
    if ((bits_of(across) | bits_of(down)) != 0 && (quad.smooth || std::abs(across) > 0.48F || std::abs(down) > 0.48F))
        return std::nullopt;
    return Point{static_cast<int>(column) - half_range, static_cast<int>(row) - half_range};
}

}  // namespace bestiary::render::raster
