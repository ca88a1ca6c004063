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
    std::uint64_t scale = 0;
    std::memcpy(&scale, &quad.scale, sizeof scale);
    constexpr std::uint64_t two_ones = 0x3f800000'3f800000;
    if (scale != two_ones || (bits_of(quad.rotation) | quad.flash.a) != 0) [[unlikely]]
        return std::nullopt;
    float x = quad.at.x - quad.pivot.x, y = quad.at.y - quad.pivot.y;
    if (quad.flip_x) x = quad.at.x + quad.pivot.x;
    if (quad.flip_y) y = quad.at.y + quad.pivot.y;

    // Adding the bias leaves the nearest integer in a float's low bits. That is quicker than WebAssembly's checked
    // conversion. A number that is too large for that, or not finite, gives an integer that is out of range.
    constexpr float bias = 3 << 22;
    constexpr std::uint32_t bias_bits = 0x4b400000, half_range = 1 << 15;
    const std::uint32_t column = bits_of(x + bias), row = bits_of(y + bias);
    if (((column - bias_bits + half_range) | (row - bias_bits + half_range)) >= 2 * half_range) [[unlikely]]
        return std::nullopt;

    // Filtering changes a picture that is at all between pixels. Without it, only an edge that is almost half-way needs
    // the care that `prepare_quad` takes.
    const float across = x + bias - bias - x, down = y + bias - bias - y;
    if ((bits_of(across) | bits_of(down)) != 0) [[unlikely]] {
        if (quad.smooth || std::abs(across) > 0.48F || std::abs(down) > 0.48F) return std::nullopt;
    }
    return Point{static_cast<std::int16_t>(column), static_cast<std::int16_t>(row)};
}

}  // namespace bestiary::render::raster
