// Draws the quads of one screen tile with SIMD. Only tile.cpp includes it. Highway compiles this file once for each
// instruction set, so it has no include guard.
//
// A tile is drawn in one of two ways, which give the same pixels. Where quads overlap little, each is blended in turn.
// Where they pile up, it pays to find out what is hidden: see front_to_back-inl.h.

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
#include "render/soft/strips-inl.h"

#include "render/soft/front_to_back-inl.h"
#include "render/soft/scene-inl.h"

HWY_BEFORE_NAMESPACE();
namespace bestiary::render::raster::HWY_NAMESPACE {

// Blends each quad straight into `TileMemory::pixels`.
class BackToFront {
public:
    BackToFront(const Tile& tile, TileMemory& memory) : tile_(tile), memory_(memory) {}

    template <typename QuadStrip>
    HWY_INLINE void paint_strips(const RasterQuad& quad) {
        const Bounds tile = tile_.bounds;
        const int right = std::min(quad.bounds.right, tile.right) - tile.left;
        for (int x = std::max(quad.bounds.left - tile.left, 0); x < right; x += lanes) {
            QuadStrip strip(quad, tile_, memory_, x);
            const auto [top, bottom] = rows_in_strip(quad, tile, x);
            std::uint32_t* pixels = memory_.pixels + top * tile_width + x;
            for (int row = top; row < bottom; ++row, pixels += tile_width) {
                const Pixels source = strip.unlit_colors(row);
                if (strip.multiplies()) {
                    hn::StoreU(multiplied(strip.under_light(source, row), hn::LoadU(pixel_tag, pixels)), pixel_tag,
                               pixels);
                } else if (is_all_opaque(source)) {
                    hn::StoreU(strip.under_light(source, row), pixel_tag, pixels);
                } else {
                    hn::StoreU(strip.under_light_over(source, row, hn::LoadU(pixel_tag, pixels)), pixel_tag, pixels);
                }
            }
        }
    }

private:
    const Tile& tile_;
    TileMemory& memory_;
};

// Whether the tile's quads cover it so many times over that much of them is likely to be hidden.
inline bool is_crowded(const Tile& tile) {
    constexpr int layers = 8;  // At about this depth, the two ways take equally long.
    int area = 0;
    // Starting at the front reads the quads that a crowded tile will need first, and so loads them into the cache.
    for (std::size_t index = tile.order.size(); index-- > 0;) {
        const Bounds& bounds = tile.quads[tile.order[index]].bounds;
        area += (std::min(bounds.right, tile.bounds.right) - std::max(bounds.left, tile.bounds.left)) *
                (std::min(bounds.bottom, tile.bounds.bottom) - std::max(bounds.top, tile.bounds.top));
        if (area > layers * tile_pixels) return true;
    }
    return false;
}

inline void copy_in(const Image& target, Bounds bounds, std::uint32_t* pixels) {
    for (int y = bounds.top; y < bounds.bottom; ++y, pixels += tile_width)
        std::memcpy(pixels, &target.at(bounds.left, y), (bounds.right - bounds.left) * sizeof(Color));
}

inline void paint_back_to_front(const Tile& tile, TileMemory& memory) {
    const Pixels background = made_opaque(repeat(tile.background));
    for (int at = 0; at < tile_pixels && !tile.is_over_picture; at += lanes)
        hn::Store(background, pixel_tag, memory.pixels + at);
    BackToFront painter(tile, memory);
    for (const std::uint32_t index : tile.order) paint_quad(painter, tile.quads[index]);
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
    const bool skips_hidden = is_crowded(tile);
    if (tile.is_over_picture) copy_in(target, tile.bounds, skips_hidden ? memory.earlier_passes : memory.pixels);
    if (tile.light != nullptr) read_light(*tile.light, tile.bounds, memory.light);
    skips_hidden ? paint_front_to_back(tile, memory) : paint_back_to_front(tile, memory);
    if (tile.grade != nullptr) grade_tile(*tile.grade, tile.bounds, memory.pixels);
    copy_out(memory.pixels, tile.bounds, target);
}

}  // namespace bestiary::render::raster::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
