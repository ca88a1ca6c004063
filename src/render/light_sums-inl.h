// The loops of light_sums.h. Highway compiles this file once for each instruction set, so it has no include guard. Only
// the float operations that IEEE 754 defines exactly are used, so every CPU computes the same light.

#include <cstdint>
#include <cstring>

#include <hwy/highway.h>

#include "core/highway_wasm.h"
#include "render/light_map.h"
#include "render/raster_quad.h"

HWY_BEFORE_NAMESPACE();
namespace bestiary::render::raster::light_loops::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

inline constexpr hn::CappedTag<float, max_lanes> float_tag;
inline constexpr hn::RebindToSigned<decltype(float_tag)> int_tag;
inline constexpr int lanes = static_cast<int>(hn::MaxLanes(float_tag));
using Floats = hn::Vec<decltype(float_tag)>;

HWY_INLINE Floats splat(float value) { return hn::Set(float_tag, value); }
HWY_INLINE Floats positive_part(Floats values) { return hn::IfThenElseZero(values > splat(0), values); }

// `x` and `y` are measured from the light.
HWY_INLINE Floats part_of_beam(const Beam& beam, Floats x, float y) {
    const Floats along = x * splat(beam.ahead.x) + splat(y * beam.ahead.y);
    const Floats cosine = along * hn::Abs(along) / (x * x + splat(y * y + 1e-12F));
    const Floats part = hn::Min(positive_part((cosine - splat(beam.edge)) * splat(beam.rise)), splat(1));
    return part * part * (splat(3) - splat(2) * part);
}

HWY_INLINE void add_to(float* sums, Floats amount) { hn::StoreU(hn::LoadU(float_tag, sums) + amount, float_tag, sums); }

inline void add_patch(const LightPatch& given, LightSums sums) {
    const LightPatch light = given;  // The compiler knows that a copy does not alias the sums.
    const Rect box = light.texels;
    const FloatPair step{1 / light.radii.x, 1 / light.radii.y};
    for (int x = 0; x < box.width; x += lanes) {
        // `across` and `down` are measured from the light, in radii.
        const Floats across =
            (hn::Iota(float_tag, static_cast<float>(x) + 0.5F) - splat(light.centre.x)) * splat(step.x);
        const Floats rest = splat(1) - across * across;
        Floats shadow = splat(0), growth = splat(0);
        float* red = sums.first + box.y * sums.width * 3 + box.x + x;
        for (int y = 0; y < box.height; ++y, red += sums.width * 3) {
            growth = growth + hn::LoadU(float_tag, light.shadows + std::ptrdiff_t{y} * box.width + x);
            shadow = shadow + growth;
            const float down = (static_cast<float>(y) + 0.5F - light.centre.y) * step.y;
            const Floats nearness = positive_part(rest - splat(down * down));
            Floats amount = nearness * nearness * positive_part(splat(1) - shadow);
            if (light.beam != nullptr) amount = amount * part_of_beam(*light.beam, across, down);
            add_to(red, splat(light.red) * amount);
            add_to(red + sums.width, splat(light.green) * amount);
            add_to(red + 2 * sums.width, splat(light.blue) * amount);
        }
    }
}

inline void round_sums(LightSums sums, Color ambient, Image& map) {
    const auto level = [](const float* sum, std::uint8_t least) HWY_ATTR {
        const Floats total =
            hn::LoadU(float_tag, sum) + splat(static_cast<float>(least) * light_per_color_level + 0.5F);
        return hn::ConvertTo(int_tag, hn::Min(total, splat(255)));
    };
    const auto alpha = hn::ShiftLeft<24>(hn::Set(int_tag, 1 << light_bits));
    for (int y = 0; y < map.height; ++y) {
        for (int x = 0; x < map.width; x += lanes) {
            const float* red = sums.first + y * sums.width * 3 + x;
            const auto green = hn::ShiftLeft<8>(level(red + sums.width, ambient.g));
            const auto blue = hn::ShiftLeft<16>(level(red + 2 * sums.width, ambient.b));
            std::int32_t colors[lanes];
            hn::StoreU(level(red, ambient.r) | green | blue | alpha, int_tag, colors);
            void* texels = &map.at(x, y);
            x + lanes <= map.width ? std::memcpy(texels, colors, sizeof colors)
                                   : std::memcpy(texels, colors, (map.width - x) * sizeof(Color));
        }
    }
}

}  // namespace bestiary::render::raster::light_loops::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
