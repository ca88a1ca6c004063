// Samples the light of a first-person scene with SIMD, with exactly the arithmetic of reference.cpp. Highway compiles
// this file once for each instruction set, so it has no include guard.

#include <cstdint>

#include <hwy/highway.h>

#include "render/scene_light.h"
#include "render/soft/texels-inl.h"

HWY_BEFORE_NAMESPACE();
namespace bestiary::render::raster::HWY_NAMESPACE {

// Converts weights in 256ths to the form that `mix` takes.
HWY_INLINE Channels as_weights(Ints weights) {
    return for_channels(hn::BitCast(pixel_tag, hn::ShiftLeft<weight_shift>(weights)));
}

// Returns the light at a number of steps along a line.
HWY_INLINE WidePixels light_along(const Image& map, const LightLine& line, Floats steps) {
    const Ints x = texel_index(splat(line.start.x) + splat(line.step.x) * steps, (map.width - 1) << weight_bits),
               y = texel_index(splat(line.start.y) + splat(line.step.y) * steps, (map.height - 1) << weight_bits);
    const Ints index = hn::ShiftRight<weight_bits>(y) * hn::Set(int_tag, map.width) + hn::ShiftRight<weight_bits>(x);
    // Near the camera a texel is many pixels wide, so a vector usually crosses at most one border between texels. It
    // then needs no gather.
    const int first = hn::GetLane(index), last = hn::GetLane(hn::Reverse(int_tag, index));
    const auto is_first = index == hn::Set(int_tag, first);
    const bool has_two = hn::AllTrue(int_tag, hn::Or(is_first, index == hn::Set(int_tag, last)));
    const auto corner = [&](int offset) HWY_ATTR {
        const Color* texels = map.pixels.data() + offset;
        if (!has_two) return widen(hn::GatherIndex(pixel_tag, reinterpret_cast<const std::uint32_t*>(texels), index));
        return widen(hn::IfThenElse(hn::RebindMask(pixel_tag, is_first), repeat(texels[first]), repeat(texels[last])));
    };
    const Channels across = as_weights(hn::And(x, hn::Set(int_tag, 255)));
    return mix(mix(corner(0), corner(1), across), mix(corner(map.width), corner(map.width + 1), across),
               as_weights(hn::And(y, hn::Set(int_tag, 255))));
}

}  // namespace bestiary::render::raster::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
