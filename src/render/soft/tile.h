// Draws one part of the screen, small enough to stay in the fastest cache.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include <bestiary/image.h>

#include "render/placement.h"
#include "render/scene_plan.h"

namespace bestiary::render::raster {

inline constexpr int tile_width = 64;
inline constexpr int tile_height = 64;  // One bit a row.
inline constexpr int tile_pixels = tile_width * tile_height;

struct Tile {
    Bounds bounds;
    Color background;
    bool is_over_scene = false;  // Then the target has its background already.
    const Placement* placements = nullptr;
    std::span<const std::uint32_t> order;  // Those of the placements that touch it, from back to front.
};

// What one thread needs to draw tiles. Leave it uninitialised: the system then provides only the part that is used.
struct TileMemory {
    // A tile with more quads is drawn in several passes, so that translucent ones cannot pile up without limit.
    static constexpr std::size_t quads_per_pass = 512;
    static constexpr std::size_t min_lanes = 4;

    alignas(64) std::uint32_t pixels[tile_pixels];
    alignas(64) std::uint32_t earlier_passes[tile_pixels];
    // Vectors of pixels that wait to be blended, and where in `pixels` each belongs.
    alignas(64) std::uint32_t translucent[quads_per_pass * tile_pixels];
    std::uint16_t translucent_at[quads_per_pass * tile_pixels / min_lanes];
};

// Uses the widest vectors that the CPU has.
void draw_tile(const Tile& tile, TileMemory& memory, Image& target);

// So many rows of a scene stay in the cache between its floor and its uprights.
inline constexpr int band_height = 32;

// `pixels` is the first of the band, and its rows have the plan's padded width.
void draw_scene(const ScenePlan& plan, RowRange band, Color* pixels);

}  // namespace bestiary::render::raster
