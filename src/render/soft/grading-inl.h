// Grades the colours of one screen tile with SIMD, with exactly the arithmetic of reference.cpp. Highway compiles this
// file once for each instruction set, so it has no include guard.

#include <array>
#include <cstdint>

#include "render/color_grade.h"
#include "render/soft/pixels-inl.h"
#include "render/soft/tile.h"

HWY_BEFORE_NAMESPACE();
namespace bestiary::render::raster::HWY_NAMESPACE {

HWY_INLINE Pixels graded(Pixels pixels, const ColorGrade& grade) {
    const Ints all = hn::BitCast(int_tag, pixels), byte = hn::Set(int_tag, 255);
    const Ints red = hn::And(all, byte);
    const Ints green = hn::And(hn::ShiftRight<8>(all), byte);
    const Ints blue = hn::And(hn::ShiftRight<16>(all), byte);
    const auto channel = [&](const std::array<std::int32_t, 4>& row) HWY_ATTR {
        const Ints sum = red * hn::Set(int_tag, row[0]) + green * hn::Set(int_tag, row[1]) +
                         blue * hn::Set(int_tag, row[2]) + hn::Set(int_tag, row[3]);
        return hn::BitCast(pixel_tag, hn::Min(hn::Max(hn::ShiftRight<grade_bits>(sum), hn::Zero(int_tag)), byte));
    };
    return channel(grade.matrix[0]) | hn::ShiftLeft<8>(channel(grade.matrix[1])) |
           hn::ShiftLeft<16>(channel(grade.matrix[2])) | repeat(black);
}

// `pixels` holds the tile, which covers `bounds` of the picture. The grade is a copy, so that the compiler knows that
// it does not alias the pixels.
inline void grade_tile(const ColorGrade grade, Bounds bounds, std::uint32_t* pixels) {
    const WidePixels edge_color = widen(repeat(grade.vignette) | repeat(black));
    const Ints strength = hn::Set(int_tag, grade.vignette.a);
    std::array<int, tile_height> down_squared;
    for (int y = bounds.top; y < bounds.bottom; ++y) {
        const int down = ColorGrade::off_centre(y, grade.size.height);
        down_squared[y - bounds.top] = down * down;
    }
    for (int x = bounds.left; x < bounds.right; x += lanes) {
        const Ints doubled = hn::Set(int_tag, 2 * x + 1 - grade.size.width) + hn::ShiftLeft<1>(hn::Iota(int_tag, 0));
        const Ints across =
            hn::ShiftRight<16>(doubled * hn::Set(int_tag, ColorGrade::off_centre_step(grade.size.width)));
        const Ints across_squared = across * across;
        std::uint32_t* at = pixels + (x - bounds.left);
        for (int row = 0; row < bounds.bottom - bounds.top; ++row, at += tile_width) {
            const Ints distance = hn::ShiftRight<11>(across_squared + hn::Set(int_tag, down_squared[row]));
            const Ints curve = hn::ShiftRight<14>(distance * distance * (hn::Set(int_tag, 3072) - distance - distance));
            const Ints weight = hn::ShiftLeft<weight_shift>(hn::ShiftRight<16>(curve * strength));
            const WidePixels colors = widen(graded(hn::Load(pixel_tag, at), grade));
            hn::Store(narrow(mix(colors, edge_color, for_channels(hn::BitCast(pixel_tag, weight)))), pixel_tag, at);
        }
    }
}

}  // namespace bestiary::render::raster::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
