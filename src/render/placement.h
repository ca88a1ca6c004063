// A quad in whole numbers. Every floating-point decision is made here, once, so all ways of drawing agree.
#pragma once

#include <cstdint>
#include <optional>

#include <bestiary/draw_list.h>
#include <bestiary/image.h>

#include "render/layer.h"

namespace bestiary::render::raster {

// Smooth filtering weighs texels in 256ths.
inline constexpr int weight_bits = 8;
// A vector may start or end this many pixels outside the bounds without overflowing a coordinate.
inline constexpr int max_lanes = 16;

// Includes its left and top edges, and excludes the others.
struct Bounds {
    int left = 0;
    int top = 0;
    int right = 0;
    int bottom = 0;
};

// One coordinate within the picture, in fixed point, as a function of the pixel.
struct Axis {
    std::int32_t start = 0;  // At the centre of the top left pixel of the bounds.
    std::int32_t per_column = 0;
    std::int32_t per_row = 0;
    std::int16_t texels = 1;
    std::int16_t fraction_bits = weight_bits;  // As many as fit, and never fewer than `weight_bits`.

    std::int32_t at(int column, int row) const { return start + column * per_column + row * per_row; }
    std::int32_t one() const { return 1 << fraction_bits; }
    std::int32_t end() const { return texels << fraction_bits; }
};

// Tint and flash in one step: a channel becomes (channel * keep + alpha * add) / 255.
struct Shade {
    Color keep = white;
    Color add;
    bool operator==(const Shade&) const = default;
};

Shade shade_of(Color tint, Color flash);

struct Placement {
    Bounds bounds;                  // Within the target, and never empty.
    const Color* texels = nullptr;  // The picture's top left one.
    int stride = 0;                 // The width of its page.
    int page_x = 0;                 // Its left edge in the page.
    Axis u;
    Axis v;
    Shade shade;
    bool smooth = false;
    bool slanted = false;  // Covers only those pixels of its bounds at which u and v are inside the picture.
};

// Nothing if the quad is off the target, invisible or meaningless.
std::optional<Placement> place(const Quad& quad, const Atlas& atlas, Size target);

struct RowRange {
    int top = 0;
    int bottom = 0;  // Excluded.
};

// Outside these rows, a slanted placement covers nothing from one column to the other. All count from its bounds.
RowRange rows_inside(const Placement& placement, int first_column, int last_column);

// The nearest whole number to `value` / 255.
constexpr int divide_by_255(int value) { return (value + 127) / 255; }

// The list's size, within what an image may have.
Size target_size(const DrawList& list);

}  // namespace bestiary::render::raster
