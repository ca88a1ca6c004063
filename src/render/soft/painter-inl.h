// Draws the quads of one screen tile with SIMD. Only tile.cpp includes it. Highway compiles this file once for each
// instruction set, so it has no include guard.
//
// Quads are drawn from front to back. An opaque texel "settles" its pixel, which is then final, and a vector of settled
// pixels is never sampled again. Translucent texels that are not hidden go on a stack, and are blended at the end from
// back to front. The result is exactly that of drawing everything in order, but hidden pixels cost almost nothing.

#include <algorithm>
#include <cstdint>
#include <cstring>

#include <hwy/highway.h>

#include "render/soft/reference.h"
#include "render/soft/tile.h"

#if HWY_TARGET == HWY_SCALAR

namespace bestiary::render::raster::HWY_NAMESPACE {

inline void paint_tile(const Tile& tile, TileMemory&, Image& target) {
    if (!tile.is_over_picture) fill_reference(tile.background, tile.bounds, target);
    for (const std::uint32_t index : tile.order) blend_reference(tile.quads[index], tile.light, tile.bounds, target);
    if (tile.grade != nullptr) grade_reference(*tile.grade, tile.bounds, target);
}

inline void paint_scene(const ScenePlan& plan, RowRange band, Color* pixels) {
    paint_scene_reference(plan, band, pixels);
}

}  // namespace bestiary::render::raster::HWY_NAMESPACE

#else

#include "render/soft/grading-inl.h"
#include "render/soft/samplers-inl.h"
#include "render/soft/scene-inl.h"

HWY_BEFORE_NAMESPACE();
namespace bestiary::render::raster::HWY_NAMESPACE {

static_assert(lanes >= TileMemory::min_lanes);

// A mask with one bit for each row of a tile.
using Rows = std::uint64_t;

// Returns the rows from `top` up to but not including `bottom`. They must be from 0 to 64.
HWY_INLINE Rows rows_between(int top, int bottom) {
    return top < bottom ? ~Rows{0} >> (64 - (bottom - top)) << top : 0;
}

HWY_INLINE int first_row(Rows rows) { return static_cast<int>(hwy::Num0BitsBelowLS1Bit_Nonzero64(rows)); }

// Draws one tile, which it cuts into vertical strips that are each one vector wide. In `TileMemory::pixels`, a pixel is
// 0 while it is open (not yet settled), and opaque once it is settled.
class Painter {
public:
    Painter(const Tile& tile, TileMemory& memory)
        : bounds_(tile.bounds),
          light_(tile.light),
          memory_(memory),
          open_strips_((bounds_.right - bounds_.left + lanes - 1) / lanes) {
        const Rows rows = rows_between(0, bounds_.bottom - bounds_.top);
        for (int strip = 0; strip < strips; ++strip) {
            open_rows_[strip] = strip < open_strips_ ? rows : 0;
        }
        std::memset(memory.pixels, 0, sizeof memory.pixels);
    }

    bool settled() const { return open_strips_ == 0; }

    // Draws a quad behind all that have been added so far.
    HWY_INLINE void add_behind(const RasterQuad& quad) {
        const Bounds& bounds = quad.bounds;
        const Rows rows =
            rows_between(std::max(bounds.top - bounds_.top, 0), std::min(bounds.bottom - bounds_.top, tile_height));
        const int first = std::max(bounds.left - bounds_.left, 0) / lanes;
        const int last = (std::min(bounds.right - bounds_.left, tile_width) - 1) / lanes;
        unsigned showing = 0;
        for (int strip = 0; strip < strips; ++strip) showing |= unsigned{(open_rows_[strip] & rows) != 0} << strip;
        showing &= (2U << last) - (1U << first);
        if (showing != 0) choose_sampler(quad, showing, rows);
    }

    // Fills the open pixels from the tile image `backdrop`, or with `background` if that is null. Then it blends the
    // translucent stack.
    void finish(const std::uint32_t* backdrop, Color background) {
        background.a = 255;
        const Pixels plain = repeat(background);
        for (int strip = 0; strip < strips; ++strip) {
            for (Rows rows = open_rows_[strip]; rows != 0; rows &= rows - 1) {
                const int at = first_row(rows) * tile_width + strip * lanes;
                const Pixels front = hn::Load(pixel_tag, memory_.pixels + at);
                const Pixels behind = backdrop != nullptr ? hn::Load(pixel_tag, backdrop + at) : plain;
                hn::Store(hn::Or(front, hn::AndNot(settled_lanes(front), behind)), pixel_tag, memory_.pixels + at);
            }
        }
        TileMemory& memory = memory_;
        for (std::size_t index = stacked_; index-- > 0;) {
            const int at = memory.translucent_at[index];
            const Pixels source = hn::Load(pixel_tag, memory.translucent + index * lanes);
            if (HWY_LIKELY(at < TileMemory::multiplies)) {
                hn::Store(over(source, hn::Load(pixel_tag, memory.pixels + at)), pixel_tag, memory.pixels + at);
            } else {
                std::uint32_t* pixels = memory.pixels + (at - TileMemory::multiplies);
                hn::Store(multiplied(source, hn::Load(pixel_tag, pixels)), pixel_tag, pixels);
            }
        }
    }

private:
    static constexpr int strips = tile_width / lanes;

    // The usual kinds of quad each have a loop of their own. One that has a tint or a flash, or multiplies, is general.
    enum class Style { plain, lit_flat, lit_upright, general };

    HWY_INLINE static Pixels settled_lanes(Pixels pixels) { return top_bit_lanes(pixels); }

    void choose_sampler(const RasterQuad& quad, unsigned showing, Rows rows) {
        const bool solid = quad.u.texels == 1 && quad.v.texels == 1;
        if (quad.filter == Filter::box && !solid) return add_strips<Rotated<Lookup::box>>(quad, showing, rows);
        if (quad.slanted || quad.u.per_row != 0 || quad.v.per_column != 0) {
            if (solid) return add_strips<Rotated<Lookup::solid>>(quad, showing, rows);
            if (quad.filter == Filter::bilinear) return add_strips<Rotated<Lookup::bilinear>>(quad, showing, rows);
            return add_strips<Rotated<Lookup::nearest>>(quad, showing, rows);
        }
        if (solid) return add_strips<UnrotatedSolid>(quad, showing, rows);
        if (NearColumns<1>::can_read(quad)) return add_unrotated<NearColumns<1>>(quad, showing, rows);
        if (NearColumns<2>::can_read(quad)) return add_unrotated<NearColumns<2>>(quad, showing, rows);
        add_unrotated<AnyColumns>(quad, showing, rows);
    }

    template <typename Columns>
    HWY_INLINE void add_unrotated(const RasterQuad& quad, unsigned showing, Rows rows) {
        if (quad.filter == Filter::bilinear) return add_strips<UnrotatedSmooth<Columns>>(quad, showing, rows);
        add_strips<UnrotatedNearest<Columns>>(quad, showing, rows);
    }

    // `showing` has a bit set for each strip in which the quad may be visible.
    template <typename Sampler>
    HWY_NOINLINE void add_strips(const RasterQuad& quad, unsigned showing, Rows rows) {
        const bool is_general = quad.shade != ColorTransform{} || quad.multiplies;
        for (; showing != 0; showing &= showing - 1) {
            const int strip = static_cast<int>(hwy::Num0BitsBelowLS1Bit_Nonzero32(showing));
            const Rows open = open_rows_[strip] & (quad.slanted ? rows & rows_touched(quad, strip) : rows);
            if (open == 0) continue;
            if (is_general) {
                add_strip<Sampler, Style::general>(quad, strip, open);
            } else if (!quad.is_lit) {
                add_strip<Sampler, Style::plain>(quad, strip, open);
            } else if (quad.ground_row == no_ground_row) {
                add_strip<Sampler, Style::lit_flat>(quad, strip, open);
            } else {
                add_strip<Sampler, Style::lit_upright>(quad, strip, open);
            }
        }
    }

    // Returns the rows that a slanted quad may cover in one strip. A thin one misses most of its bounding box.
    Rows rows_touched(const RasterQuad& quad, int strip) const {
        const int column = bounds_.left + strip * lanes - quad.bounds.left;
        const RowRange range = rows_inside(quad, column, column + lanes - 1);
        const int offset = quad.bounds.top - bounds_.top;
        return rows_between(std::max(range.top + offset, 0), std::min(range.bottom + offset, tile_height));
    }

    // Returns the light in one row of the screen, which need not be in this tile.
    HWY_INLINE Pixels light_in_row(int y, int strip) const {
        if (y >= bounds_.top && y < bounds_.bottom)
            return hn::Load(pixel_tag, memory_.light + (y - bounds_.top) * tile_width + strip * lanes);
        return UnrotatedSmooth<NearColumns<1>>(*light_, bounds_.left + strip * lanes)(y);
    }

    // The loop does not branch on which pixels are visible, because that is too irregular for the CPU to predict.
    template <typename Sampler, Style Kind>
    HWY_INLINE void add_strip(const RasterQuad& quad, int strip, Rows rows) {
        const Bounds& bounds = quad.bounds;
        const int column = bounds_.left + strip * lanes - bounds.left;
        const int top = bounds_.top - bounds.top;
        Sampler sample(quad, column);
        const Pixels columns = hn::BitCast(pixel_tag, hn::Set(int_tag, column) + hn::Iota(int_tag, 0));
        const Pixels in_bounds = hn::VecFromMask(pixel_tag, columns < hn::Set(pixel_tag, bounds.right - bounds.left));
        const WidePixels multiply = widen(repeat(quad.shade.multiply));
        const WidePixels add = widen(repeat(quad.shade.add));
        constexpr bool is_general = Kind == Style::general;
        const int blend = is_general && quad.multiplies ? TileMemory::multiplies : 0;
        // A quad that multiplies hides nothing, however opaque it is.
        const Pixels can_hide = hn::Set(pixel_tag, blend != 0 ? 0 : ~0U);
        const bool is_lit = is_general ? quad.is_lit : Kind != Style::plain;
        const bool is_upright = is_general ? quad.ground_row != no_ground_row : Kind == Style::lit_upright;
        const Pixels ground_light = is_upright ? light_in_row(quad.ground_row, strip) : hn::Zero(pixel_tag);

        TileMemory& memory = memory_;
        std::size_t stacked = stacked_;
        Rows settled_rows = 0;
        for (; rows != 0; rows &= rows - 1) {
            const int row = first_row(rows);
            const int at = row * tile_width + strip * lanes;
            Pixels source = sample(top + row);
            if constexpr (is_general) source = shaded(source, multiply, add);
            const Pixels before = hn::Load(pixel_tag, memory.pixels + at);
            source = hn::And(source, hn::AndNot(settled_lanes(before), in_bounds));
            // Light does not change alpha. So the tests below use the unlit colours, and need not wait for it.
            const Pixels shown = !is_lit      ? source
                                 : is_upright ? lit(source, ground_light)
                                              : lit(source, hn::Load(pixel_tag, memory.light + at));

            const Pixels hides = hn::And(opaque_lanes(source), can_hide);
            hn::Store(hn::Or(before, hn::And(shown, hides)), pixel_tag, memory.pixels + at);
            settled_rows |= Rows{hn::AllFalse(pixel_tag, hn::Or(before, hides) == hn::Zero(pixel_tag))} << row;

            const Pixels translucent = hn::AndNot(hides, source);
            hn::Store(hn::AndNot(hides, shown), pixel_tag, memory.translucent + stacked * lanes);
            memory.translucent_at[stacked] = static_cast<std::uint16_t>(at + blend);
            stacked += hn::AllTrue(pixel_tag, translucent == hn::Zero(pixel_tag)) ? 0 : 1;
        }
        stacked_ = stacked;
        open_rows_[strip] &= ~settled_rows;
        open_strips_ -= open_rows_[strip] == 0 ? 1 : 0;
    }

    Bounds bounds_;
    const RasterQuad* light_;
    TileMemory& memory_;
    int open_strips_;          // How many strips still have an open pixel.
    Rows open_rows_[strips];   // For each strip, the rows that still have an open pixel.
    std::size_t stacked_ = 0;  // How many vectors are on the translucent stack.
};

// Stretches the light map over one tile.
inline void read_light(const RasterQuad& light, Bounds bounds, std::uint32_t* pixels) {
    for (int x = bounds.left; x < bounds.right; x += lanes, pixels += lanes) {
        UnrotatedSmooth<NearColumns<1>> sample(light, x);
        for (int y = bounds.top; y < bounds.bottom; ++y)
            hn::Store(sample(y), pixel_tag, pixels + (y - bounds.top) * tile_width);
    }
}

inline void copy_out(const std::uint32_t* pixels, Bounds bounds, Image& target) {
    const int width = bounds.right - bounds.left;
    for (int y = bounds.top; y < bounds.bottom; ++y, pixels += tile_width) {
        auto* row = reinterpret_cast<std::uint32_t*>(&target.at(bounds.left, y));
        int x = 0;
        for (; x + lanes <= width; x += lanes) hn::StoreU(hn::Load(pixel_tag, pixels + x), pixel_tag, row + x);
        if (x < width) std::memcpy(row + x, pixels + x, (width - x) * sizeof *pixels);
    }
}

inline void paint_tile(const Tile& tile, TileMemory& memory, Image& target) {
    const Bounds& bounds = tile.bounds;
    for (int y = bounds.top; y < bounds.bottom && tile.is_over_picture; ++y) {
        std::memcpy(memory.earlier_passes + std::ptrdiff_t{y - bounds.top} * tile_width, &target.at(bounds.left, y),
                    (bounds.right - bounds.left) * sizeof(Color));
    }
    if (tile.light != nullptr) read_light(*tile.light, bounds, memory.light);
    std::size_t begin = 0;
    do {
        if (begin > 0) std::memcpy(memory.earlier_passes, memory.pixels, sizeof memory.pixels);
        const std::size_t end = std::min(begin + TileMemory::quads_per_pass, tile.order.size());
        Painter painter(tile, memory);
        for (std::size_t index = end; index > begin && !painter.settled(); --index) {
            painter.add_behind(tile.quads[tile.order[index - 1]]);
        }
        painter.finish(begin > 0 || tile.is_over_picture ? memory.earlier_passes : nullptr, tile.background);
        begin = end;
    } while (begin < tile.order.size());
    if (tile.grade != nullptr) grade_tile(*tile.grade, bounds, memory.pixels);
    copy_out(memory.pixels, tile.bounds, target);
}

}  // namespace bestiary::render::raster::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
