// The entry points of the SIMD renderer. It draws the screen in tiles of 64 by 64 pixels, which fit in the L1 cache.
// These tiles have nothing to do with a level's.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include <bestiary/image.h>

#include "render/color_grade.h"
#include "render/raster_quad.h"
#include "render/scene_plan.h"

namespace bestiary::render::raster {

inline constexpr int tile_width = 64;
inline constexpr int tile_height = 64;  // The painter uses a 64-bit mask with one bit for each row.
inline constexpr int tile_pixels = tile_width * tile_height;

// One tile of the screen, and the quads that overlap it.
struct Tile {
    Bounds bounds;
    Color background;
    bool is_over_picture = false;  // If true, the quads are drawn over what the target holds, and not on `background`.
    const RasterQuad* light = nullptr;     // The light map, if any quad is lit.
    const ColorGrade* grade = nullptr;     // If set, it is applied after the quads have been drawn.
    const RasterQuad* quads = nullptr;     // All of the frame's quads.
    std::span<const std::uint32_t> order;  // The indices of the quads that overlap the tile, from back to front.
};

// One thread's scratch space. It is large, so leave it uninitialised: the system then commits only the pages that are
// used.
struct TileMemory {
    // A tile with more quads is drawn in several passes, so that translucent ones cannot pile up without limit.
    static constexpr std::size_t quads_per_pass = 512;
    static constexpr std::size_t min_lanes = 4;
    static constexpr int multiplies = 0x8000;

    // A vector may start at any pixel of `pixels` and `light`, so each has room for one more after its last row.
    alignas(64) std::uint32_t pixels[tile_pixels + max_lanes];
    alignas(64) std::uint32_t earlier_passes[tile_pixels];
    alignas(64) std::uint32_t light[tile_pixels + max_lanes];
    // Each pass visits its quads from front to back, so that hidden pixels are skipped. Translucent pixels wait on this
    // stack, one SIMD vector at a time, and are then blended from back to front. `translucent_at` gives the offset in
    // `pixels` of each, plus `multiplies` if it is blended in that way.
    alignas(64) std::uint32_t translucent[quads_per_pass * tile_pixels];
    std::uint16_t translucent_at[quads_per_pass * tile_pixels / min_lanes];
};

// Draws a tile into the target, with the widest SIMD instructions that the CPU has.
void draw_tile(const Tile& tile, TileMemory& memory, Image& target);

// A first-person scene is drawn in bands of this many rows, which stay in the cache while walls are drawn over the
// floor.
inline constexpr int band_height = 32;

// Draws one band of a scene. `pixels` is the start of the band, whose rows have the plan's padded width.
void draw_scene(const ScenePlan& plan, RowRange band, Color* pixels);

}  // namespace bestiary::render::raster
