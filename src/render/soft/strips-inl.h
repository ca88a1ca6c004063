// Gives a painter the colours of a quad in one strip: a column of a tile that is one SIMD vector wide. Highway compiles
// this file once for each instruction set, so it has no include guard.

#include <algorithm>
#include <cstdint>

#include <hwy/highway.h>

#include "render/soft/samplers-inl.h"
#include "render/soft/tile.h"

HWY_BEFORE_NAMESPACE();
namespace bestiary::render::raster::HWY_NAMESPACE {

// The usual kinds of quad each have a loop of their own. One that has a tint or a flash, or multiplies, is general.
enum class Style { plain, lit_flat, lit_upright, general };

// Stretches the light map over one tile.
inline void read_light(const RasterQuad& light, Bounds bounds, std::uint32_t* pixels) {
    for (int x = bounds.left; x < bounds.right; x += lanes, pixels += lanes) {
        UnrotatedSmooth<NearColumns<1>> sample(light, x);
        for (int y = bounds.top; y < bounds.bottom; ++y)
            hn::Store(sample(y), pixel_tag, pixels + (y - bounds.top) * tile_width);
    }
}

// `x` and the rows are relative to the tile.
template <typename Sampler, Style Kind>
class Strip {
public:
    HWY_INLINE Strip(const RasterQuad& quad, const Tile& tile, const TileMemory& memory, int x)
        : sample_(quad, tile.bounds.left + x - quad.bounds.left),
          multiply_(widen(repeat(quad.shade.multiply))),
          add_(widen(repeat(quad.shade.add))),
          light_(memory.light + x),
          top_(tile.bounds.top - quad.bounds.top),
          multiplies_(is_general && quad.multiplies),
          is_lit_(is_general ? quad.is_lit : Kind != Style::plain),
          is_upright_(is_general ? is_lit_ && quad.ground_row != no_ground_row : Kind == Style::lit_upright) {
        const Ints columns = hn::Set(int_tag, tile.bounds.left + x - quad.bounds.left) + hn::Iota(int_tag, 0);
        const int width = std::min(quad.bounds.right, tile.bounds.right) - quad.bounds.left;
        in_bounds_ = hn::VecFromMask(pixel_tag, hn::BitCast(pixel_tag, columns) < hn::Set(pixel_tag, width));
        ground_light_ = doubled(is_upright_ ? light_in_screen_row(tile, x, quad.ground_row) : hn::Zero(pixel_tag));
    }

    bool multiplies() const { return is_general && multiplies_; }

    // Lanes that are outside the quad or the tile are 0.
    HWY_INLINE Pixels unlit_colors(int row) {
        Pixels colors = sample_(top_ + row);
        if constexpr (is_general) colors = shaded(colors, multiply_, add_);
        return hn::And(colors, in_bounds_);
    }

    HWY_INLINE Pixels under_light(Pixels colors, int row) const {
        return is_lit_ ? narrow_saturated(times_light(colors, light_in(row))) : colors;
    }

    // Gives the same result as `over(under_light(colors, row), below)`, in fewer steps.
    HWY_INLINE Pixels under_light_over(Pixels colors, int row, Pixels below) const {
        if (!is_lit_) return over(colors, below);
        const WidePixels own = times_light(colors, light_in(row)), rest = showing_through(colors, below);
        return narrow_saturated({own.red_blue + rest.red_blue, own.green_alpha + rest.green_alpha});
    }

private:
    static constexpr bool is_general = Kind == Style::general;

    HWY_INLINE DoubledLight light_in(int row) const {
        return is_upright_ ? ground_light_ : doubled(hn::LoadU(pixel_tag, light_ + row * tile_width));
    }

    // The row need not be in this tile.
    HWY_INLINE Pixels light_in_screen_row(const Tile& tile, int x, int y) const {
        if (y >= tile.bounds.top && y < tile.bounds.bottom)
            return hn::LoadU(pixel_tag, light_ + (y - tile.bounds.top) * tile_width);
        return UnrotatedSmooth<NearColumns<1>>(*tile.light, tile.bounds.left + x)(y);
    }

    Sampler sample_;
    WidePixels multiply_;
    WidePixels add_;
    Pixels in_bounds_;
    DoubledLight ground_light_;
    const std::uint32_t* light_;
    int top_;
    bool multiplies_;
    bool is_lit_;
    bool is_upright_;
};

template <typename Sampler, typename Painter>
HWY_NOINLINE void paint_with_sampler(Painter& painter, const RasterQuad& quad) {
    if (quad.shade != ColorTransform{} || quad.multiplies)
        return painter.template paint_strips<Strip<Sampler, Style::general>>(quad);
    if (!quad.is_lit) return painter.template paint_strips<Strip<Sampler, Style::plain>>(quad);
    if (quad.ground_row == no_ground_row) return painter.template paint_strips<Strip<Sampler, Style::lit_flat>>(quad);
    painter.template paint_strips<Strip<Sampler, Style::lit_upright>>(quad);
}

template <typename Columns, typename Painter>
HWY_INLINE void paint_unrotated(Painter& painter, const RasterQuad& quad) {
    if (quad.filter == Filter::bilinear) return paint_with_sampler<UnrotatedSmooth<Columns>>(painter, quad);
    paint_with_sampler<UnrotatedNearest<Columns>>(painter, quad);
}

// Calls the painter's `paint_strips` with the fastest kind of `Strip` that can draw the quad.
template <typename Painter>
HWY_INLINE void paint_quad(Painter& painter, const RasterQuad& quad) {
    const bool solid = quad.u.texels == 1 && quad.v.texels == 1;
    if (quad.filter == Filter::box && !solid) return paint_with_sampler<Rotated<Lookup::box>>(painter, quad);
    if (quad.slanted || quad.u.per_row != 0 || quad.v.per_column != 0) {
        if (solid) return paint_with_sampler<Rotated<Lookup::solid>>(painter, quad);
        if (quad.filter == Filter::bilinear) return paint_with_sampler<Rotated<Lookup::bilinear>>(painter, quad);
        return paint_with_sampler<Rotated<Lookup::nearest>>(painter, quad);
    }
    if (solid) return paint_with_sampler<UnrotatedSolid>(painter, quad);
    if (NearColumns<1>::can_read(quad)) return paint_unrotated<NearColumns<1>>(painter, quad);
    if (NearColumns<2>::can_read(quad)) return paint_unrotated<NearColumns<2>>(painter, quad);
    paint_unrotated<AnyColumns>(painter, quad);
}

// Returns the rows of a tile that a quad may cover in the strip at `x`. A thin, slanted quad misses most of its bounds.
HWY_INLINE RowRange rows_in_strip(const RasterQuad& quad, Bounds tile, int x) {
    const int column = tile.left + x - quad.bounds.left, offset = quad.bounds.top - tile.top;
    const RowRange rows = quad.slanted ? rows_inside(quad, column, column + lanes - 1)
                                       : RowRange{0, quad.bounds.bottom - quad.bounds.top};
    return {std::max(rows.top + offset, 0), std::min(rows.bottom + offset, tile.bottom - tile.top)};
}

}  // namespace bestiary::render::raster::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
