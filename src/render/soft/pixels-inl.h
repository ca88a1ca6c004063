// Blending and filtering on SIMD vectors of pixels, with exactly the arithmetic of reference.cpp. Highway compiles this
// file once for each instruction set, and the unusual include guard lets it in once for each.
#if defined(BESTIARY_PIXELS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef BESTIARY_PIXELS_INL
#undef BESTIARY_PIXELS_INL
#else
#define BESTIARY_PIXELS_INL
#endif

#include <cstdint>
#include <cstring>

#include <hwy/highway.h>

#include "render/light_map.h"
#include "render/raster_quad.h"

HWY_BEFORE_NAMESPACE();
namespace bestiary::render::raster::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

inline constexpr hn::CappedTag<std::uint32_t, max_lanes> pixel_tag;
inline constexpr hn::RebindToSigned<decltype(pixel_tag)> int_tag;
inline constexpr hn::Repartition<std::uint16_t, decltype(pixel_tag)> channel_tag;
inline constexpr hn::Repartition<std::uint8_t, decltype(pixel_tag)> byte_tag;
inline constexpr int lanes = static_cast<int>(hn::MaxLanes(pixel_tag));

using Pixels = hn::Vec<decltype(pixel_tag)>;
using Ints = hn::Vec<decltype(int_tag)>;
using Channels = hn::Vec<decltype(channel_tag)>;

// Pixels with each channel widened to 16 bits, so that two channels can be multiplied.
struct WidePixels {
    Channels red_blue;
    Channels green_alpha;
};

HWY_INLINE Pixels repeat(Color color) {
    std::uint32_t bits = 0;
    std::memcpy(&bits, &color, sizeof bits);
    return hn::Set(pixel_tag, bits);
}

HWY_INLINE WidePixels widen(Pixels pixels) {
    const Channels pairs = hn::BitCast(channel_tag, pixels);
    return {hn::And(pairs, hn::Set(channel_tag, 255)), hn::ShiftRight<8>(pairs)};
}

HWY_INLINE Pixels narrow(WidePixels wide) {
    return hn::BitCast(pixel_tag, hn::Or(wide.red_blue, hn::ShiftLeft<8>(wide.green_alpha)));
}

HWY_INLINE Pixels narrow_saturated(WidePixels wide) {
    const Channels most = hn::Set(channel_tag, 255);
    return narrow({hn::Min(wide.red_blue, most), hn::Min(wide.green_alpha, most)});
}

// Takes one 16-bit number for each pixel, and repeats it for both channels of a half of WidePixels.
HWY_INLINE Channels for_channels(Pixels numbers) {
    return hn::BitCast(channel_tag, hn::Or(numbers, hn::ShiftLeft<16>(numbers)));
}

HWY_INLINE Pixels alpha_of(Pixels pixels) { return hn::ShiftRight<24>(pixels); }

// Returns 255 minus each pixel's alpha, for both channels of a half of WidePixels.
HWY_INLINE Channels transparency_of(Pixels pixels) {
    // These are indices of bytes within 16, and one with its top bit set gives 0.
    alignas(16) static constexpr std::uint8_t alphas[16] = {3,  128, 3,  128, 7,  128, 7,  128,
                                                            11, 128, 11, 128, 15, 128, 15, 128};
    const auto spread =
        hn::TableLookupBytesOr0(hn::BitCast(byte_tag, hn::Not(pixels)), hn::LoadDup128(byte_tag, alphas));
    return hn::BitCast(channel_tag, spread);
}

// Returns all ones in each lane whose top bit is set, and 0 in the others.
HWY_INLINE Pixels top_bit_lanes(Pixels pixels) {
    return hn::BitCast(pixel_tag, hn::BroadcastSignBit(hn::BitCast(int_tag, pixels)));
}

// Returns all ones in each opaque lane. Of all alpha values, only 255 loses its top bit when 1 is added.
HWY_INLINE Pixels opaque_lanes(Pixels pixels) {
    return top_bit_lanes(hn::AndNot(pixels + hn::Set(pixel_tag, 1U << 24), pixels));
}

HWY_INLINE Pixels made_opaque(Pixels pixels) { return hn::Or(pixels, hn::Set(pixel_tag, 255U << 24)); }

HWY_INLINE bool is_all_opaque(Pixels pixels) {
    return hn::AllFalse(pixel_tag, pixels < hn::Set(pixel_tag, 0xFFU << 24));
}

// Divides by 255 and rounds. The result is exact for values up to 255 * 255.
HWY_INLINE Channels divide_by_255(Channels value) {
    return hn::MulHigh(value + hn::Set(channel_tag, 128), hn::Set(channel_tag, 257));
}

// `mix` takes its weights in 32768ths, for which one instruction multiplies and rounds.
inline constexpr int weight_shift = 15 - weight_bits;

HWY_INLINE Channels mix(Channels from, Channels to, Channels weight) {
    const hn::RebindToSigned<decltype(channel_tag)> signed_tag;
    const auto change = hn::MulFixedPoint15(hn::BitCast(signed_tag, to - from), hn::BitCast(signed_tag, weight));
    return from + hn::BitCast(channel_tag, change);
}

HWY_INLINE WidePixels mix(WidePixels from, WidePixels to, Channels weight) {
    return {mix(from.red_blue, to.red_blue, weight), mix(from.green_alpha, to.green_alpha, weight)};
}

HWY_INLINE Pixels shaded(Pixels pixels, WidePixels multiply, WidePixels add) {
    const WidePixels wide = widen(pixels);
    const Channels alpha = for_channels(alpha_of(pixels));
    return narrow({divide_by_255(wide.red_blue * multiply.red_blue + alpha * add.red_blue),
                   divide_by_255(wide.green_alpha * multiply.green_alpha + alpha * add.green_alpha)});
}

// Does what `shaded` does to pixels that are taken to be opaque, in fewer steps.
class OpaqueShading {
public:
    HWY_INLINE OpaqueShading(WidePixels multiply, WidePixels add)
        : multiply_(multiply),
          add_{add.red_blue * hn::Set(channel_tag, 255), add.green_alpha * hn::Set(channel_tag, 255)} {}

    HWY_INLINE Pixels operator()(Pixels pixels) const {
        const WidePixels wide = widen(made_opaque(pixels));
        return narrow({divide_by_255(wide.red_blue * multiply_.red_blue + add_.red_blue),
                       divide_by_255(wide.green_alpha * multiply_.green_alpha + add_.green_alpha)});
    }

private:
    WidePixels multiply_;
    WidePixels add_;
};

// Texels of the light map, with each channel doubled.
struct DoubledLight {
    WidePixels levels;
};

HWY_INLINE DoubledLight doubled(WidePixels light) {
    return {{light.red_blue + light.red_blue, light.green_alpha + light.green_alpha}};
}
HWY_INLINE DoubledLight doubled(Pixels light) { return doubled(widen(light)); }

// A channel of the result can be over 255.
HWY_INLINE WidePixels times_light(Pixels pixels, DoubledLight light) {
    // With the colour in the high byte and the light doubled, the high half of the product needs no further shift.
    static_assert(light_bits == 7);
    const Channels pairs = hn::BitCast(channel_tag, pixels);
    return {hn::MulHigh(hn::ShiftLeft<8>(pairs), light.levels.red_blue),
            hn::MulHigh(hn::And(pairs, hn::Set(channel_tag, 0xFF00)), light.levels.green_alpha)};
}

// Multiplies by texels of the light map.
HWY_INLINE Pixels lit(Pixels pixels, WidePixels light) { return narrow_saturated(times_light(pixels, doubled(light))); }

// Where the source is transparent, it multiplies by white.
HWY_INLINE Pixels multiplied(Pixels source, Pixels below) {
    const WidePixels wide = widen(below), colors = widen(source);
    const Channels showing = transparency_of(source);
    const auto half = [&](Channels under, Channels color) HWY_ATTR {
        return divide_by_255(under * hn::Min(color + showing, hn::Set(channel_tag, 255)));
    };
    return narrow({half(wide.red_blue, colors.red_blue), half(wide.green_alpha, colors.green_alpha)});
}

// Returns the part of `below` that the source does not hide.
HWY_INLINE WidePixels showing_through(Pixels source, Pixels below) {
    const WidePixels wide = widen(below);
    const Channels showing = transparency_of(source);
    return {divide_by_255(wide.red_blue * showing), divide_by_255(wide.green_alpha * showing)};
}

// Blends with premultiplied alpha.
HWY_INLINE Pixels over(Pixels source, Pixels below) {
    const Pixels rest = narrow(showing_through(source, below));
    return hn::BitCast(pixel_tag, hn::SaturatedAdd(hn::BitCast(byte_tag, source), hn::BitCast(byte_tag, rest)));
}

}  // namespace bestiary::render::raster::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
