// The drawn layers of a level that was made in Tiled or LDtk. Positions are in pixels of the level's picture, which
// projection.h explains.
#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include <bestiary/sprite.h>

#include "model/layer.h"

namespace bestiary::core::limits {
inline constexpr int layers = 512;
}  // namespace bestiary::core::limits

namespace bestiary::model {

struct TileArtFrame {
    Cutout cutout;
    Size size;      // The size before transparent edges were trimmed.
    Time duration;  // A duration of 0 stops the animation on this frame.
};

// The art of one tile of a tileset, with its flips already applied, or the picture of an image layer.
struct TileArt {
    std::vector<TileArtFrame> frames;  // Empty if the art is never drawn.
    Box box;                           // The area that the art covers, relative to its cell's corner in the picture.
    bool is_terrain = false;           // The art shows its cell's collision tile, so `set_tile` removes it.
};

// A piece of tile art that is placed freely, rather than in a cell.
struct Stamp {
    std::uint32_t tile_art = 0;  // Index into Scenery::tile_arts.
    Vec2 at;
    Box box;         // Relative to `at`.
    Angle rotation;  // The rotation is around `at`.
    std::uint8_t alpha = 255;
};

// Where a layer is drawn relative to the creatures. The items of a layer that is `among` them are sorted with them.
enum class Depth : std::uint8_t { under, among, over };

struct SceneryLayer {
    Depth depth = Depth::under;
    Color tint = white;
    Blend blend = Blend::normal;
    Vec2 offset;
    Vec2 parallax;  // The fraction of the camera's movement that the layer follows.
    Vec2 rests_at;  // The parallax origin: the layer is not shifted when the screen is centred here.
    Fixed scale = 1;
    bool is_terrain = false;  // If true, all the layer's art is treated as TileArt::is_terrain.

    Size cell{1, 1};                   // The size of a cell on the ground, in pixels.
    Rect span;                         // The range of cells that `cells` covers.
    std::vector<std::uint32_t> cells;  // Row by row. Each is an index into Scenery::tile_arts plus 1, or 0 if empty.
    bool from_right = false;           // Each row is drawn from right to left.
    bool from_bottom = false;          // The rows are drawn from the bottom up.

    std::vector<Stamp> stamps;
    bool repeats_x = false;
    bool repeats_y = false;
};

struct Scenery {
    std::vector<TileArt> tile_arts;
    std::vector<SceneryLayer> layers;  // In drawing order, from back to front.
    bool has_tiles = false;            // If false, walls are drawn as plain boxes.
    // Unless it is empty, this replaces `has_tiles` cell by cell, as in a level that is made of several maps.
    std::vector<std::uint8_t> cell_has_tiles;

    bool has_tiles_at(std::size_t cell) const { return cell_has_tiles.empty() ? has_tiles : cell_has_tiles[cell] != 0; }
};

// Calls `visit(cell, tile_art)` for each cell in `range` that is not empty, in drawing order.
template <typename Visit>
void each_cell(const SceneryLayer& layer, Rect range, bool is_isometric, Visit visit) {
    const Rect& span = layer.span;
    const int left = std::max(range.x, span.x), right = std::min(range.x + range.width, span.x + span.width) - 1;
    const int top = std::max(range.y, span.y), bottom = std::min(range.y + range.height, span.y + span.height) - 1;
    const auto take = [&](int x, int y) {
        const std::uint32_t value = layer.cells[static_cast<std::size_t>(y - span.y) * span.width + (x - span.x)];
        if (value != 0) visit(Point{x, y}, value - 1);
    };
    if (is_isometric) {
        for (int sum = left + top; sum <= right + bottom; ++sum) {
            for (int x = std::max(left, sum - bottom); x <= std::min(right, sum - top); ++x) take(x, sum - x);
        }
        return;
    }
    for (int y = top; y <= bottom; ++y) {
        for (int x = left; x <= right; ++x)
            take(layer.from_right ? left + right - x : x, layer.from_bottom ? top + bottom - y : y);
    }
}

// For a layer that repeats, returns the range of a stamp's copies that may reach into `area`. The stamp itself is copy
// (0, 0).
inline Rect copies_within(const Stamp& stamp, const SceneryLayer& layer, Rect area) {
    const auto range = [](bool repeats, Fixed start, Fixed length, int from, int extent) {
        const int period = std::max(length.floor(), 1), before = (from - start.floor()) / period - 1;
        return repeats ? Point{before, extent / period + 3} : Point{0, 1};
    };
    const Point across = range(layer.repeats_x, stamp.at.x + stamp.box.x, stamp.box.width, area.x, area.width);
    const Point down = range(layer.repeats_y, stamp.at.y + stamp.box.y, stamp.box.height, area.y, area.height);
    return {across.x, down.x, across.y, down.y};
}

inline Stamp copy_of(Stamp stamp, Point copy) {
    stamp.at = stamp.at + Vec2{stamp.box.width * copy.x, stamp.box.height * copy.y};
    return stamp;
}

}  // namespace bestiary::model
