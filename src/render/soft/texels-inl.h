// Fetches a scene's texels. Compiled once for each instruction set.
//
// A gather is slow on most CPUs. But a vector's texels usually lie in a few rows of the picture, less than a vector
// apart: then each of those rows is loaded and shuffled.

#if defined(BESTIARY_TEXELS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef BESTIARY_TEXELS_INL
#undef BESTIARY_TEXELS_INL
#else
#define BESTIARY_TEXELS_INL
#endif

#include <cstdint>

#include <hwy/highway.h>

#include "render/scene_plan.h"
#include "render/soft/pixels-inl.h"

HWY_BEFORE_NAMESPACE();
namespace bestiary::render::raster::HWY_NAMESPACE {

// With more, or with narrow vectors, a gather is as quick.
inline constexpr int most_shuffled_rows = lanes > 4 ? lanes / 2 + 1 : 0;

inline bool can_shuffle(const Texture& texture, int rows) {
    return rows <= most_shuffled_rows && rows <= texture.height && texture.width >= lanes;
}

HWY_INLINE Pixels made_opaque(Pixels pixels) { return hn::Or(pixels, hn::Set(pixel_tag, 255U << 24)); }

HWY_INLINE Pixels gathered(const Texture& texture, Ints x, Ints y) {
    return hn::GatherIndex(pixel_tag, reinterpret_cast<const std::uint32_t*>(texture.texels),
                           y * hn::Set(int_tag, texture.stride) + x);
}

// `across` and `down` count from the texel (left, top), and are less than a vector and `rows`.
HWY_INLINE Pixels shuffled(const Texture& texture, int left, int top, int rows, Ints across, Ints down) {
    const auto* row =
        reinterpret_cast<const std::uint32_t*>(texture.texels) + std::ptrdiff_t{top} * texture.stride + left;
    const auto order = hn::IndicesFromVec(pixel_tag, across);
    Pixels found = hn::TableLookupLanes(hn::LoadU(pixel_tag, row), order);
    for (int i = 1; i < rows; ++i) {
        row += texture.stride;
        down = down - hn::Set(int_tag, 1);
        const auto is_here = hn::RebindMask(pixel_tag, down == hn::Zero(int_tag));
        found = hn::IfThenElse(is_here, hn::TableLookupLanes(hn::LoadU(pixel_tag, row), order), found);
    }
    return found;
}

}  // namespace bestiary::render::raster::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
