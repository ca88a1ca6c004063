// Draws the quads of a crowded tile from front to back. Highway compiles this file once for each instruction set, so it
// has no include guard. It must be included after strips-inl.h.
//
// An opaque texel "settles" its pixel, which is then final, and a vector of settled pixels is never sampled again.
// Translucent texels that are not hidden go on a stack, and are blended at the end from back to front. The result is
// exactly that of drawing everything in order, but hidden pixels cost almost nothing.

#include <algorithm>
#include <cstdint>
#include <cstring>

#include <hwy/highway.h>

#include "render/soft/tile.h"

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

// In `TileMemory::pixels`, a pixel is 0 while it is open (not yet settled), and opaque once it is settled.
class FrontToBack {
public:
    FrontToBack(const Tile& tile, TileMemory& memory)
        : tile_(tile),
          bounds_(tile.bounds),
          memory_(memory),
          open_strips_((tile.bounds.right - tile.bounds.left + lanes - 1) / lanes) {
        const Rows rows = rows_between(0, tile.bounds.bottom - tile.bounds.top);
        for (int strip = 0; strip < strips; ++strip) {
            open_rows_[strip] = strip < open_strips_ ? rows : 0;
        }
        std::memset(memory.pixels, 0, sizeof memory.pixels);
    }

    bool settled() const { return open_strips_ == 0; }

    // Draws a quad behind all that have been added so far.
    HWY_INLINE void add_behind(const RasterQuad& quad) {
        const Bounds &bounds = quad.bounds, &tile = bounds_;
        const Rows rows =
            rows_between(std::max(bounds.top - tile.top, 0), std::min(bounds.bottom - tile.top, tile_height));
        const int first = std::max(bounds.left - tile.left, 0) / lanes;
        const int last = (std::min(bounds.right - tile.left, tile_width) - 1) / lanes;
        unsigned showing = 0;
        for (int strip = 0; strip < strips; ++strip) showing |= unsigned{(open_rows_[strip] & rows) != 0} << strip;
        showing &= (2U << last) - (1U << first);
        if (showing == 0) return;
        showing_ = showing;
        rows_ = rows;
        paint_quad(*this, quad);
    }

    template <typename QuadStrip>
    HWY_INLINE void paint_strips(const RasterQuad& quad) {
        for (unsigned showing = showing_; showing != 0; showing &= showing - 1) {
            const int strip = static_cast<int>(hwy::Num0BitsBelowLS1Bit_Nonzero32(showing));
            Rows open = open_rows_[strip] & rows_;
            if (quad.slanted) {
                const auto [top, bottom] = rows_in_strip(quad, bounds_, strip * lanes);
                open &= rows_between(top, bottom);
            }
            if (open != 0) add_strip(QuadStrip(quad, tile_, memory_, strip * lanes), strip, open);
        }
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

    HWY_INLINE static Pixels settled_lanes(Pixels pixels) { return top_bit_lanes(pixels); }

    // The loop does not branch on which pixels are visible, because that is too irregular for the CPU to predict.
    template <typename QuadStrip>
    HWY_INLINE void add_strip(QuadStrip colors, int strip, Rows rows) {
        const int blend = colors.multiplies() ? TileMemory::multiplies : 0;
        // A quad that multiplies hides nothing, however opaque it is.
        const Pixels can_hide = hn::Set(pixel_tag, colors.multiplies() ? 0 : ~0U);

        TileMemory& memory = memory_;
        std::size_t stacked = stacked_;
        Rows settled_rows = 0;
        for (; rows != 0; rows &= rows - 1) {
            const int row = first_row(rows);
            const int at = row * tile_width + strip * lanes;
            const Pixels before = hn::Load(pixel_tag, memory.pixels + at);
            const Pixels source = hn::AndNot(settled_lanes(before), colors.unlit_colors(row));
            // Light does not change alpha. So the tests below use the unlit colours, and need not wait for it.
            const Pixels shown = colors.under_light(source, row);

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

    const Tile& tile_;
    Bounds bounds_;
    TileMemory& memory_;
    int open_strips_;          // How many strips still have an open pixel.
    Rows open_rows_[strips];   // For each strip, the rows that still have an open pixel.
    unsigned showing_ = 0;     // A bit for each strip in which the quad that is being added may be visible.
    Rows rows_ = 0;            // The rows of that quad.
    std::size_t stacked_ = 0;  // How many vectors are on the translucent stack.
};

// Draws a tile's quads into `memory.pixels`. If the tile is over a picture, that must be in `memory.earlier_passes`.
inline void paint_front_to_back(const Tile& tile, TileMemory& memory) {
    for (std::size_t begin = 0; begin < tile.order.size(); begin += TileMemory::quads_per_pass) {
        if (begin > 0) std::memcpy(memory.earlier_passes, memory.pixels, sizeof memory.earlier_passes);
        const std::size_t end = std::min(begin + TileMemory::quads_per_pass, tile.order.size());
        FrontToBack painter(tile, memory);
        for (std::size_t index = end; index > begin && !painter.settled(); --index)
            painter.add_behind(tile.quads[tile.order[index - 1]]);
        painter.finish(begin > 0 || tile.is_over_picture ? memory.earlier_passes : nullptr, tile.background);
    }
}

}  // namespace bestiary::render::raster::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
