// Texture samplers for quads, which read a SIMD vector of pixels at a time. Highway compiles this file once for each
// instruction set, so it has no include guard.
//
// A sampler is constructed for one vertical strip, one vector wide, that starts at `column` of the quad's bounds. Call
// it with a row of those bounds to get the picture's colours there. Lanes that are outside the bounds hold garbage.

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

// Returns a texture coordinate for each lane of a strip, in the top row of the quad's bounds.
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

// For bilinear filtering: the two texels on either side of each coordinate, and the weight of the second.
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

// Reads texels that lie within `Vectors` vectors of each other in a row. It loads and shuffles, which is much faster
// than a gather.
template <int Vectors>
class NearColumns {
public:
    static bool can_read(const RasterQuad& quad) {
        return std::abs(quad.u.per_column) <= Vectors * quad.u.one() && quad.stride >= Vectors * lanes;
    }

    // The loads may include neighbouring pictures of the atlas, which the shuffle drops, but stay within the page's
    // row.
    HWY_INLINE NearColumns(const RasterQuad& quad, Ints columns)
        : first_(std::min(leftmost(columns), quad.stride - quad.page_x - Vectors * lanes)),
          in_next_tile_(clamp_texel(first_ + (quad.u.per_column < 0 ? -tile_width : tile_width), quad.u)),
          offsets_(columns - hn::Set(int_tag, first_)) {}

    HWY_INLINE Pixels from(const Color* row) const {
        // The hardware does not prefetch from one row of an atlas page to the next, and big pictures do not fit in the
        // cache.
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

// Reads any texels of a row, with a gather.
class AnyColumns {
public:
    HWY_INLINE AnyColumns(const RasterQuad&, Ints columns) : columns_(columns) {}
    HWY_INLINE Pixels from(const Color* row) const { return hn::GatherIndex(pixel_tag, as_words(row), columns_); }

private:
    Ints columns_;
};

// Samples an unrotated quad with no filtering. Every row of the strip reads the same texel columns.
template <typename Columns>
class UnrotatedNearest {
public:
    HWY_INLINE UnrotatedNearest(const RasterQuad& quad, int column)
        : columns_(quad, nearest_texels(across_strip(quad.u, column), quad.u)),
          texels_(quad.texels),
          stride_(quad.stride),
          v_(quad.v) {}

    HWY_INLINE Pixels operator()(int row) const {
        return columns_.from(texels_ + clamp_texel(v_.at(0, row) >> v_.fraction_bits, v_) * stride_);
    }

private:
    Columns columns_;
    const Color* texels_;
    int stride_;
    Axis v_;
};

// Samples an unrotated quad with bilinear filtering.
template <typename Columns>
class UnrotatedSmooth {
public:
    HWY_INLINE UnrotatedSmooth(const RasterQuad& quad, int column)
        : UnrotatedSmooth(quad, texels_around(across_strip(quad.u, column), quad.u)) {}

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
    HWY_INLINE UnrotatedSmooth(const RasterQuad& quad, const Between& columns)
        : left_(quad, columns.first),
          right_(quad, columns.second),
          weight_(columns.weight),
          texels_(quad.texels),
          stride_(quad.stride),
          v_(quad.v) {}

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

// Samples an unrotated quad of one colour.
class UnrotatedSolid {
public:
    HWY_INLINE UnrotatedSolid(const RasterQuad& quad, int) : color_(repeat(*quad.texels)) {}
    HWY_INLINE Pixels operator()(int) const { return color_; }

private:
    Pixels color_;
};

// How `Rotated` finds a colour.
enum class Lookup { solid, nearest, bilinear, box };

// Averages `colors_at(texels)` over the texels that each lane's box covers along one axis.
template <typename ColorsAt>
HWY_INLINE WidePixels averaged(Ints centres, const Axis& axis, BoxFilter box, int slope, ColorsAt colors_at) {
    const Ints start = hn::ShiftRightSame(centres, axis.fraction_bits - weight_bits) - hn::Set(int_tag, box.width / 2);
    Ints texels = hn::ShiftRight<weight_bits>(start), weight_so_far = hn::Zero(int_tag);
    WidePixels sum{hn::Set(channel_tag, 128), hn::Set(channel_tag, 128)};
    while (!hn::AllTrue(int_tag, weight_so_far == hn::Set(int_tag, 256))) {
        const WidePixels colors = colors_at(clamp_texels(texels, axis));
        texels = texels + hn::Set(int_tag, 1);
        const Ints covered = hn::Min(hn::ShiftLeft<weight_bits>(texels) - start, hn::Set(int_tag, box.width));
        const Ints total = hn::ShiftRight<16>(covered * hn::Set(int_tag, slope));
        const Channels weight = for_channels(hn::BitCast(pixel_tag, total - weight_so_far));
        sum = {sum.red_blue + colors.red_blue * weight, sum.green_alpha + colors.green_alpha * weight};
        weight_so_far = total;
    }
    return {hn::ShiftRight<weight_bits>(sum.red_blue), hn::ShiftRight<weight_bits>(sum.green_alpha)};
}

// Samples a quad with the box filter, given the texture coordinates.
class BoxSampler {
public:
    HWY_INLINE explicit BoxSampler(const RasterQuad& quad)
        : u_slope_(quad.u_box.slope()),
          v_slope_(quad.v_box.slope()),
          shares_rows_(quad.u.per_row == 0 && quad.v.per_column == 0) {}

    HWY_INLINE Pixels operator()(const RasterQuad& quad, Ints u, Ints v) {
        return narrow(averaged(v, quad.v, quad.v_box, v_slope_, [&](Ints rows) HWY_ATTR {
            // In an unrotated quad, a row of pixels usually starts on the row of texels on which the last one ended.
            if (shares_rows_ && hn::GetLane(rows) == last_y_) return last_row_;
            last_y_ = hn::GetLane(rows);
            const Ints starts = rows * hn::Set(int_tag, quad.stride);
            return last_row_ = averaged(u, quad.u, quad.u_box, u_slope_, [&](Ints columns) HWY_ATTR {
                       return widen(hn::GatherIndex(pixel_tag, as_words(quad.texels), starts + columns));
                   });
        }));
    }

private:
    WidePixels last_row_ = widen(hn::Zero(pixel_tag));
    int last_y_ = -1;
    int u_slope_;
    int v_slope_;
    bool shares_rows_;
};

// Samples a quad at any rotation.
template <Lookup Kind>
class Rotated {
public:
    HWY_INLINE Rotated(const RasterQuad& quad, int column)
        : top_u_(across_strip(quad.u, column)), top_v_(across_strip(quad.v, column)), box_(quad), quad_(quad) {}

    HWY_INLINE Pixels operator()(int row) {
        const Ints u = top_u_ + hn::Set(int_tag, row * quad_.u.per_row);
        const Ints v = top_v_ + hn::Set(int_tag, row * quad_.v.per_row);
        if (!quad_.slanted) return sample(u, v);
        return hn::IfThenElseZero(hn::And(inside(u, quad_.u), inside(v, quad_.v)), sample(u, v));
    }

private:
    HWY_INLINE static auto inside(Ints coordinates, const Axis& axis) {
        return hn::BitCast(pixel_tag, coordinates) < hn::Set(pixel_tag, axis.end());
    }

    HWY_INLINE Pixels gather(Ints indexes) const { return hn::GatherIndex(pixel_tag, as_words(quad_.texels), indexes); }

    HWY_INLINE WidePixels mix_row(Ints rows, const Between& columns) const {
        const Ints starts = rows * hn::Set(int_tag, quad_.stride);
        return mix(widen(gather(starts + columns.first)), widen(gather(starts + columns.second)), columns.weight);
    }

    HWY_INLINE Pixels sample([[maybe_unused]] Ints u, [[maybe_unused]] Ints v) {
        if constexpr (Kind == Lookup::solid) {
            return repeat(*quad_.texels);
        } else if constexpr (Kind == Lookup::nearest) {
            const Ints starts = nearest_texels(v, quad_.v) * hn::Set(int_tag, quad_.stride);
            return gather(starts + nearest_texels(u, quad_.u));
        } else if constexpr (Kind == Lookup::box) {
            return box_(quad_, u, v);
        } else {
            const Between columns = texels_around(u, quad_.u);
            const Between rows = texels_around(v, quad_.v);
            return narrow(mix(mix_row(rows.first, columns), mix_row(rows.second, columns), rows.weight));
        }
    }

    Ints top_u_;
    Ints top_v_;
    BoxSampler box_;
    RasterQuad quad_;  // This is a copy, so that the compiler knows that it does not alias the pixels.
};

}  // namespace bestiary::render::raster::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
