// Paints a tile. Compiled once for each instruction set, by tile.cpp alone.
//
// Quads are taken from front to back. An opaque texel settles its pixel for good, and a vector of settled pixels is
// never sampled again. Translucent texels that still show are stacked, and blended at the end from back to front. So
// the result is exactly that of drawing everything in order, and hidden pixels cost almost nothing.

#include <algorithm>
#include <cstdint>
#include <cstring>

#include <hwy/highway.h>

#include "render/soft/reference.h"
#include "render/soft/tile.h"

#if HWY_TARGET == HWY_SCALAR

namespace bestiary::render::raster::HWY_NAMESPACE {

inline void paint_tile(const Tile& tile, TileMemory&, Image& target) {
    if (!tile.is_over_scene) fill_reference(tile.background, tile.bounds, target);
    for (const std::uint32_t index : tile.order) blend_reference(tile.placements[index], tile.bounds, target);
}

inline void paint_scene(const ScenePlan& plan, RowRange band, Color* pixels) {
    paint_scene_reference(plan, band, pixels);
}

}  // namespace bestiary::render::raster::HWY_NAMESPACE

#else

#include "render/soft/samplers-inl.h"
#include "render/soft/scene-inl.h"

HWY_BEFORE_NAMESPACE();
namespace bestiary::render::raster::HWY_NAMESPACE {

static_assert(lanes >= TileMemory::min_lanes);

// One bit for each row of a tile.
using Rows = std::uint64_t;

// From `top`, at least 0, up to but not including `bottom`, at most 64.
HWY_INLINE Rows rows_between(int top, int bottom) {
    return top < bottom ? ~Rows{0} >> (64 - (bottom - top)) << top : 0;
}

HWY_INLINE int first_row(Rows rows) { return static_cast<int>(hwy::Num0BitsBelowLS1Bit_Nonzero64(rows)); }

// The tile is cut into strips, each a vector wide. A pixel is 0 while it is open, and opaque once it is settled.
class Painter {
public:
    Painter(Bounds bounds, TileMemory& memory)
        : bounds_(bounds), memory_(memory), open_strips_((bounds.right - bounds.left + lanes - 1) / lanes) {
        const Rows rows = rows_between(0, bounds.bottom - bounds.top);
        for (int strip = 0; strip < strips; ++strip) {
            open_rows_[strip] = strip < open_strips_ ? rows : 0;
        }
        std::memset(memory.pixels, 0, sizeof memory.pixels);
    }

    bool settled() const { return open_strips_ == 0; }

    HWY_INLINE void add_behind(const Placement& placement) {
        const Bounds& bounds = placement.bounds;
        const Rows rows =
            rows_between(std::max(bounds.top - bounds_.top, 0), std::min(bounds.bottom - bounds_.top, tile_height));
        const int first = std::max(bounds.left - bounds_.left, 0) / lanes;
        const int last = (std::min(bounds.right - bounds_.left, tile_width) - 1) / lanes;
        unsigned showing = 0;
        for (int strip = 0; strip < strips; ++strip) showing |= unsigned{(open_rows_[strip] & rows) != 0} << strip;
        showing &= (2U << last) - (1U << first);
        if (showing != 0) choose_sampler(placement, showing, rows);
    }

    // Settles the open pixels with `backdrop`, a whole tile; or, if that is null, with `background`.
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
            std::uint32_t* pixels = memory.pixels + memory.translucent_at[index];
            const Pixels source = hn::Load(pixel_tag, memory.translucent + index * lanes);
            hn::Store(over(source, hn::Load(pixel_tag, pixels)), pixel_tag, pixels);
        }
    }

private:
    static constexpr int strips = tile_width / lanes;

    HWY_INLINE static Pixels settled_lanes(Pixels pixels) { return top_bit_lanes(pixels); }

    void choose_sampler(const Placement& placement, unsigned showing, Rows rows) {
        const bool solid = placement.u.texels == 1 && placement.v.texels == 1;
        if (placement.slanted || placement.u.per_row != 0 || placement.v.per_column != 0) {
            if (solid) return add_strips<Turned<Filter::solid>>(placement, showing, rows);
            if (placement.smooth) return add_strips<Turned<Filter::smooth>>(placement, showing, rows);
            return add_strips<Turned<Filter::nearest>>(placement, showing, rows);
        }
        if (solid) return add_strips<UprightSolid>(placement, showing, rows);
        if (NearColumns<1>::suit(placement)) return add_upright<NearColumns<1>>(placement, showing, rows);
        if (NearColumns<2>::suit(placement)) return add_upright<NearColumns<2>>(placement, showing, rows);
        add_upright<AnyColumns>(placement, showing, rows);
    }

    template <typename Columns>
    HWY_INLINE void add_upright(const Placement& placement, unsigned showing, Rows rows) {
        if (placement.smooth) return add_strips<UprightSmooth<Columns>>(placement, showing, rows);
        add_strips<UprightNearest<Columns>>(placement, showing, rows);
    }

    // `showing` has a bit for each strip.
    template <typename Sampler>
    HWY_NOINLINE void add_strips(const Placement& placement, unsigned showing, Rows rows) {
        for (; showing != 0; showing &= showing - 1) {
            const int strip = static_cast<int>(hwy::Num0BitsBelowLS1Bit_Nonzero32(showing));
            const Rows open = open_rows_[strip] & (placement.slanted ? rows & rows_touched(placement, strip) : rows);
            if (open == 0) continue;
            if (placement.shade == Shade{}) {
                add_strip<Sampler, false>(placement, strip, open);
            } else {
                add_strip<Sampler, true>(placement, strip, open);
            }
        }
    }

    // A thin slanted quad misses most of its bounds.
    Rows rows_touched(const Placement& placement, int strip) const {
        const int column = bounds_.left + strip * lanes - placement.bounds.left;
        const RowRange range = rows_inside(placement, column, column + lanes - 1);
        const int offset = placement.bounds.top - bounds_.top;
        return rows_between(std::max(range.top + offset, 0), std::min(range.bottom + offset, tile_height));
    }

    // No branch here depends on a pixel: which of them show is too irregular to predict.
    template <typename Sampler, bool Shaded>
    HWY_INLINE void add_strip(const Placement& placement, int strip, Rows rows) {
        const Bounds& bounds = placement.bounds;
        const int column = bounds_.left + strip * lanes - bounds.left;
        const int top = bounds_.top - bounds.top;
        Sampler sample(placement, column);
        const Pixels columns = hn::BitCast(pixel_tag, hn::Set(int_tag, column) + hn::Iota(int_tag, 0));
        const Pixels in_bounds = hn::VecFromMask(pixel_tag, columns < hn::Set(pixel_tag, bounds.right - bounds.left));
        [[maybe_unused]] const WidePixels keep = widen(repeat(placement.shade.keep));
        [[maybe_unused]] const WidePixels add = widen(repeat(placement.shade.add));

        TileMemory& memory = memory_;
        std::size_t stacked = stacked_;
        Rows settled_rows = 0;
        for (; rows != 0; rows &= rows - 1) {
            const int row = first_row(rows);
            const int at = row * tile_width + strip * lanes;
            Pixels source = sample(top + row);
            if constexpr (Shaded) source = shaded(source, keep, add);
            const Pixels before = hn::Load(pixel_tag, memory.pixels + at);
            source = hn::And(source, hn::AndNot(settled_lanes(before), in_bounds));

            const Pixels opaque = hn::And(source, opaque_lanes(source));
            const Pixels after = hn::Or(before, opaque);
            hn::Store(after, pixel_tag, memory.pixels + at);
            settled_rows |= Rows{hn::AllFalse(pixel_tag, after == hn::Zero(pixel_tag))} << row;

            const Pixels translucent = hn::Xor(source, opaque);
            hn::Store(translucent, pixel_tag, memory.translucent + stacked * lanes);
            memory.translucent_at[stacked] = static_cast<std::uint16_t>(at);
            stacked += hn::AllTrue(pixel_tag, translucent == hn::Zero(pixel_tag)) ? 0 : 1;
        }
        stacked_ = stacked;
        open_rows_[strip] &= ~settled_rows;
        open_strips_ -= open_rows_[strip] == 0 ? 1 : 0;
    }

    Bounds bounds_;
    TileMemory& memory_;
    int open_strips_;
    Rows open_rows_[strips];
    std::size_t stacked_ = 0;
};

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
    for (int y = bounds.top; y < bounds.bottom && tile.is_over_scene; ++y) {
        std::memcpy(memory.earlier_passes + std::ptrdiff_t{y - bounds.top} * tile_width, &target.at(bounds.left, y),
                    (bounds.right - bounds.left) * sizeof(Color));
    }
    std::size_t begin = 0;
    do {
        if (begin > 0) std::memcpy(memory.earlier_passes, memory.pixels, sizeof memory.pixels);
        const std::size_t end = std::min(begin + TileMemory::quads_per_pass, tile.order.size());
        Painter painter(tile.bounds, memory);
        for (std::size_t index = end; index > begin && !painter.settled(); --index) {
            painter.add_behind(tile.placements[tile.order[index - 1]]);
        }
        painter.finish(begin > 0 || tile.is_over_scene ? memory.earlier_passes : nullptr, tile.background);
        begin = end;
    } while (begin < tile.order.size());
    copy_out(memory.pixels, tile.bounds, target);
}

}  // namespace bestiary::render::raster::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
