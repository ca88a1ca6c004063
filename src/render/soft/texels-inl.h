// Fetches the texels of a first-person scene into SIMD vectors. Highway compiles this file once for each instruction
// set, so it has no include guard.
//
// A gather is slow on most CPUs. But the texels of one vector usually lie in a few rows of the picture, and less than a
// vector's width apart. In that case each of those rows is loaded and shuffled instead.

#include <cstdint>

#include <hwy/highway.h>

#include "render/scene_plan.h"
#include "render/soft/pixels-inl.h"

HWY_BEFORE_NAMESPACE();
namespace bestiary::render::raster::HWY_NAMESPACE {

inline constexpr hn::Rebind<float, decltype(pixel_tag)> float_tag;
using Floats = hn::Vec<decltype(float_tag)>;
using Lanes = hn::Mask<decltype(pixel_tag)>;

HWY_INLINE Floats splat(float value) { return hn::Set(float_tag, value); }
HWY_INLINE float min_lane(Floats values) { return hn::GetLane(hn::MinOfLanes(float_tag, values)); }
HWY_INLINE float max_lane(Floats values) { return hn::GetLane(hn::MaxOfLanes(float_tag, values)); }

// Converts texture coordinates to texel indices. They are clamped to the picture, even for an infinity or a NaN.
HWY_INLINE Ints texel_index(Floats coordinate, int texels) {
    return hn::Min(hn::Max(hn::ConvertTo(int_tag, coordinate), hn::Zero(int_tag)), hn::Set(int_tag, texels - 1));
}

// With more rows than this, or with vectors of only four lanes, a gather is just as fast.
inline constexpr int max_shuffled_rows = lanes > 4 ? lanes / 2 + 1 : 0;

inline bool can_shuffle(const Texture& texture, int rows) {
    return rows <= max_shuffled_rows && rows <= texture.height && texture.width >= lanes;
}

HWY_INLINE Pixels gathered(const Texture& texture, Ints x, Ints y) {
    return hn::GatherIndex(pixel_tag, reinterpret_cast<const std::uint32_t*>(texture.texels),
                           y * hn::Set(int_tag, texture.stride) + x);
}

HWY_INLINE const std::uint32_t* texels_from(const Texture& texture, int left, int top) {
    return reinterpret_cast<const std::uint32_t*>(texture.texels) + std::ptrdiff_t{top} * texture.stride + left;
}

// Fetches texels of one row by loading and shuffling. `across` is an offset from `row`, and must be less than `lanes`.
HWY_INLINE Pixels shuffled(const std::uint32_t* row, Ints across) {
    return hn::TableLookupLanes(hn::LoadU(pixel_tag, row), hn::IndicesFromVec(pixel_tag, across));
}

// Does the same for two or more rows. `across` and `down` are offsets from the texel (left, top), and `down` must be
// less than `rows`.
HWY_INLINE Pixels shuffled(const Texture& texture, int left, int top, int rows, Ints across, Ints down) {
    const std::uint32_t* row = texels_from(texture, left, top);
    const auto is_below = [&](int i) HWY_ATTR { return hn::RebindMask(pixel_tag, down > hn::Set(int_tag, i)); };
    Pixels found = hn::IfThenElse(is_below(0), shuffled(row + texture.stride, across), shuffled(row, across));
    for (int i = 2; HWY_UNLIKELY(i < rows); ++i)
        found = hn::IfThenElse(is_below(i - 1), shuffled(row + std::ptrdiff_t{i} * texture.stride, across), found);
    return found;
}

}  // namespace bestiary::render::raster::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
