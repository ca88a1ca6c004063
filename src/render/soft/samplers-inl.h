// Ways to read a picture, a vector at a time. Compiled once for each instruction set.
//
// A sampler is made for one strip, a vector wide, that starts at `column` of a placement's bounds. Called with a row
// of those bounds, it gives the picture's colours there. Lanes to either side of the bounds hold no meaning.
#if defined(BESTIARY_SAMPLERS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef BESTIARY_SAMPLERS_INL
#undef BESTIARY_SAMPLERS_INL
#else
#define BESTIARY_SAMPLERS_INL
#endif

#include <algorithm>
#include <climits>
#include <cstdint>
#include <cstdlib>

#include <hwy/cache_control.h>

#include "render/soft/pixels-inl.h"
#include "render/soft/tile.h"

HWY_BEFORE_NAMESPACE();
namespace bestiary::render::raster::HWY_NAMESPACE {

// A pixel is one lane, with red in its lowest byte.
HWY_INLINE const std::uint32_t* as_words(const Color* colors) { return reinterpret_cast<const std::uint32_t*>(colors); }

HWY_INLINE Ints across_strip(const Axis& axis, int column) {
    return hn::Set(int_tag, axis.at(column, 0)) + hn::Iota(int_tag, 0) * hn::Set(int_tag, axis.per_column);
}

HWY_INLINE int clamp_texel(int texel, const Axis& axis) { return std::min(std::max(texel, 0), axis.texels - 1); }

HWY_INLINE Ints clamp_texels(Ints texels, const Axis& axis) {
    return hn::Min(hn::Max(texels, hn::Zero(int_tag)), hn::Set(int_tag, axis.texels - 1));
}

HWY_INLINE Ints nearest_texels(Ints coordinates, const Axis& axis) {
    return clamp_texels(hn::ShiftRightSame(coordinates, axis.fraction_bits), axis);
}

// The two texels whose centres lie to either side of each coordinate.
struct Between {
    Ints first;
    Ints second;
    Channels weight;
};

HWY_INLINE Between texels_around(Ints coordinates, const Axis& axis) {
    const Ints fine = hn::ShiftRightSame(coordinates, axis.fraction_bits - weight_bits) - hn::Set(int_tag, 128);
    const Ints first = hn::ShiftRight<weight_bits>(fine);
    return {clamp_texels(first, axis), clamp_texels(first + hn::Set(int_tag, 1), axis),
            for_channels(hn::BitCast(pixel_tag, hn::ShiftLeft<weight_shift>(hn::And(fine, hn::Set(int_tag, 255)))))};
}

// Picks columns that lie within `Vectors` vectors of each other, by load and shuffle: far quicker than a gather.
template <int Vectors>
class NearColumns {
public:
    static bool suit(const Placement& placement) {
        return std::abs(placement.u.per_column) <= Vectors * placement.u.one() && placement.stride >= Vectors * lanes;
    }

    // The loads may take in the picture's neighbours, which the shuffle drops, but stay within the page's row.
    HWY_INLINE NearColumns(const Placement& placement, Ints columns)
        : first_(std::min(leftmost(columns), placement.stride - placement.page_x - Vectors * lanes)),
          in_next_tile_(clamp_texel(first_ + (placement.u.per_column < 0 ? -tile_width : tile_width), placement.u)),
          offsets_(columns - hn::Set(int_tag, first_)) {}

    HWY_INLINE Pixels from(const Color* row) const {
        // The CPU does not foresee a walk down a page, and big pictures do not fit in its caches.
        hwy::Prefetch(row + in_next_tile_);
        const auto shuffle = hn::IndicesFromVec(pixel_tag, hn::And(offsets_, hn::Set(int_tag, lanes - 1)));
        const Pixels low = hn::TableLookupLanes(hn::LoadU(pixel_tag, as_words(row + first_)), shuffle);
        if constexpr (Vectors == 1) return low;
        const Pixels high = hn::TableLookupLanes(hn::LoadU(pixel_tag, as_words(row + first_ + lanes)), shuffle);
        return hn::IfThenElse(hn::RebindMask(pixel_tag, offsets_ < hn::Set(int_tag, lanes)), low, high);
    }

private:
    HWY_INLINE static int leftmost(Ints columns) {
        return hn::GetLane(hn::Min(columns, hn::Reverse(int_tag, columns)));
    }

    int first_;
    int in_next_tile_;
    Ints offsets_;
};

class AnyColumns {
public:
    HWY_INLINE AnyColumns(const Placement&, Ints columns) : columns_(columns) {}
    HWY_INLINE Pixels from(const Color* row) const { return hn::GatherIndex(pixel_tag, as_words(row), columns_); }

private:
    Ints columns_;
};

// Unrotated: every row of the strip reads the same columns.
template <typename Columns>
class UprightNearest {
public:
    HWY_INLINE UprightNearest(const Placement& placement, int column)
        : columns_(placement, nearest_texels(across_strip(placement.u, column), placement.u)),
          texels_(placement.texels),
          stride_(placement.stride),
          v_(placement.v) {}

    HWY_INLINE Pixels operator()(int row) const {
        return columns_.from(texels_ + clamp_texel(v_.at(0, row) >> v_.fraction_bits, v_) * stride_);
    }

private:
    Columns columns_;
    const Color* texels_;
    int stride_;
    Axis v_;
};

template <typename Columns>
class UprightSmooth {
public:
    HWY_INLINE UprightSmooth(const Placement& placement, int column)
        : UprightSmooth(placement, texels_around(across_strip(placement.u, column), placement.u)) {}

    HWY_INLINE Pixels operator()(int row) {
        const int fine = (v_.at(0, row) >> (v_.fraction_bits - weight_bits)) - 128;
        // Neighbouring rows mostly lie between the same two rows of texels, or share one.
        if (const int y = fine >> weight_bits; y != above_y_) {
            above_ = y == above_y_ + 1 ? below_ : mix_row(y);
            below_ = mix_row(y + 1);
            above_y_ = y;
        }
        return narrow(mix(above_, below_, hn::Set(channel_tag, (fine & 255) << weight_shift)));
    }

private:
    HWY_INLINE UprightSmooth(const Placement& placement, const Between& columns)
        : left_(placement, columns.first),
          right_(placement, columns.second),
          weight_(columns.weight),
          texels_(placement.texels),
          stride_(placement.stride),
          v_(placement.v) {}

    HWY_INLINE WidePixels mix_row(int y) const {
        const Color* row = texels_ + clamp_texel(y, v_) * stride_;
        return mix(widen(left_.from(row)), widen(right_.from(row)), weight_);
    }

    Columns left_;
    Columns right_;
    Channels weight_;
    WidePixels above_ = widen(hn::Zero(pixel_tag));
    WidePixels below_ = above_;
    int above_y_ = INT_MIN;
    const Color* texels_;
    int stride_;
    Axis v_;
};

class UprightSolid {
public:
    HWY_INLINE UprightSolid(const Placement& placement, int) : color_(repeat(*placement.texels)) {}
    HWY_INLINE Pixels operator()(int) const { return color_; }

private:
    Pixels color_;
};

enum class Filter { solid, nearest, smooth };

// At any angle.
template <Filter Kind>
class Turned {
public:
    HWY_INLINE Turned(const Placement& placement, int column)
        : top_u_(across_strip(placement.u, column)), top_v_(across_strip(placement.v, column)), placement_(placement) {}

    HWY_INLINE Pixels operator()(int row) const {
        const Ints u = top_u_ + hn::Set(int_tag, row * placement_.u.per_row);
        const Ints v = top_v_ + hn::Set(int_tag, row * placement_.v.per_row);
        if (!placement_.slanted) return sample(u, v);
        return hn::IfThenElseZero(hn::And(inside(u, placement_.u), inside(v, placement_.v)), sample(u, v));
    }

private:
    HWY_INLINE static auto inside(Ints coordinates, const Axis& axis) {
        return hn::BitCast(pixel_tag, coordinates) < hn::Set(pixel_tag, axis.end());
    }

    HWY_INLINE Pixels gather(Ints indexes) const {
        return hn::GatherIndex(pixel_tag, as_words(placement_.texels), indexes);
    }

    HWY_INLINE WidePixels mix_row(Ints rows, const Between& columns) const {
        const Ints starts = rows * hn::Set(int_tag, placement_.stride);
        return mix(widen(gather(starts + columns.first)), widen(gather(starts + columns.second)), columns.weight);
    }

    HWY_INLINE Pixels sample([[maybe_unused]] Ints u, [[maybe_unused]] Ints v) const {
        if constexpr (Kind == Filter::solid) {
            return repeat(*placement_.texels);
        } else if constexpr (Kind == Filter::nearest) {
            const Ints starts = nearest_texels(v, placement_.v) * hn::Set(int_tag, placement_.stride);
            return gather(starts + nearest_texels(u, placement_.u));
        } else {
            const Between columns = texels_around(u, placement_.u);
            const Between rows = texels_around(v, placement_.v);
            return narrow(mix(mix_row(rows.first, columns), mix_row(rows.second, columns), rows.weight));
        }
    }

    Ints top_u_;
    Ints top_v_;
    Placement placement_;  // A copy, so that the compiler knows that drawing leaves it alone.
};

}  // namespace bestiary::render::raster::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
