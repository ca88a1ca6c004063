// How a level from an editor looks. Places are pixels of the level's picture: see projection.h.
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
    Size size;      // Untrimmed.
    Time duration;  // With 0, the animation stops here.
};

// One of a tileset's tiles, already flipped; or an image layer's picture.
struct TileArt {
    std::vector<TileArtFrame> frames;  // None if it is never drawn.
    Box box;                           // What it fills in a cell, from where the cell's corner is shown.
    bool is_terrain = false;           // It stands for its cell's tile, and goes when `set_tile` changes that.
};

// A motif that is placed freely.
struct Stamp {
    std::uint32_t tile_art = 0;
    Vec2 at;
    Box box;         // From `at`.
    Angle rotation;  // About `at`.
    std::uint8_t alpha = 255;
};

// As against the creatures.
enum class Depth : std::uint8_t { under, among, over };

struct SceneryLayer {
    Depth depth = Depth::under;
    Color tint = white;
    Vec2 offset;
    Vec2 parallax;  // The share of the camera's movement that it follows.
    Vec2 rests_at;  // With the middle of the screen here, parallax does not move it.
    Fixed scale = 1;
    bool is_terrain = false;  // As if each of its motifs were.

    Size cell{1, 1};                   // On the flat ground.
    Rect span;                         // The cells that it holds.
    std::vector<std::uint32_t> cells;  // Row by row: 1 more than a motif's index, or 0.
    bool from_right = false;
    bool from_bottom = false;

    std::vector<Stamp> stamps;
    bool repeats_x = false;
    bool repeats_y = false;
};

struct Scenery {
    std::vector<TileArt> tile_arts;
    std::vector<SceneryLayer> layers;  // From the bottom.
    bool has_tiles = false;            // With none, walls are drawn as plain boxes.
};

// Calls `visit(cell, motif)` for each one within `range` that is not empty, in the order in which they are drawn.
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

// Which repeats of a stamp reach into the area. The stamp itself is repeat (0, 0).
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
