// Prepares a quad for rasterising: its bounds on the screen and its texture coordinates, all as integers. They are
// computed from floating point here, once, so the scalar, SIMD and OpenGL renderers cover the same pixels and read the
// same texels.
#pragma once

#include <cstdint>
#include <optional>

#include <bestiary/draw_list.h>
#include <bestiary/image.h>

#include "render/layer.h"

namespace bestiary::render::raster {

// Bilinear filtering uses weights of this many bits.
inline constexpr int weight_bits = 8;
// The widest SIMD vector, in pixels. Texture coordinates do not overflow within this distance of a quad's bounds.
inline constexpr int max_lanes = 16;
// A pixel is the average of at most this many texels each way, which bounds the time that it takes.
inline constexpr int max_averaged_texels = 16;

// A rectangle of pixels. It includes its left and top edges, and excludes its right and bottom edges.
struct Bounds {
    int left = 0;
    int top = 0;
    int right = 0;
    int bottom = 0;
};

// One texture coordinate (u or v) as a linear function of the pixel's column and row within the quad's bounds. The
// coordinate is in texels, in fixed point.
struct Axis {
    std::int32_t start = 0;  // The value at the centre of the top left pixel of the bounds.
    std::int32_t per_column = 0;
    std::int32_t per_row = 0;
    std::int16_t texels = 1;                   // The picture's size along this axis.
    std::int16_t fraction_bits = weight_bits;  // It is as large as fits, and at least `weight_bits`.

    std::int32_t at(int column, int row) const { return start + column * per_column + row * per_row; }
    std::int32_t one() const { return 1 << fraction_bits; }
    std::int32_t end() const { return texels << fraction_bits; }
};

// Applies a tint and a hit flash in one step. Each channel becomes (channel * multiply + alpha * add) / 255.
struct ColorTransform {
    Color multiply = white;
    Color add;
    bool operator==(const ColorTransform&) const = default;
};

ColorTransform shade_of(Color tint, Color flash);

enum class Filter : std::uint8_t {
    nearest,
    bilinear,
    box,  // A pixel is the average of the texels that it covers, each weighted by how much of it is covered.
};

// The box filter along one axis. Positions and widths are in 256ths of a texel.
struct BoxFilter {
    std::int16_t width = 1 << weight_bits;

    // The weights of the texels within `distance` of the box's start add up to `distance * slope() >> 16`. For the
    // whole box that is exactly 256.
    int slope() const { return ((1 << 24) + width - 1) / width; }
};

// A quad that is ready to be rasterised.
struct RasterQuad {
    Bounds bounds;  // They are inside the target, and never empty.
    // The picture's top left texel in the atlas, or one white texel if the quad has no picture.
    const Color* texels = nullptr;
    int stride = 0;  // The width of the picture's atlas page.
    int page_x = 0;  // The picture's left edge in that page.
    Axis u;
    Axis v;
    ColorTransform shade;
    Filter filter = Filter::nearest;
    // Whether the rotation is not a multiple of 90°. Such a quad covers only the pixels at which u and v are inside the
    // picture.
    bool slanted = false;
    bool multiplies = false;  // An additive quad needs no such flag, because its `shade` makes its alpha 0.
    bool is_lit = false;
    BoxFilter u_box;
    BoxFilter v_box;
    PictureId picture = PictureId::none;
    std::int16_t ground_row = no_ground_row;  // Otherwise it is a row of the target.
};

// Returns nothing if the quad is off the target, invisible or invalid.
std::optional<RasterQuad> prepare_quad(const Quad& quad, const Atlas& atlas, Size target);
// Gives the same pixels with less work, for a quad for which `blit_corner` has returned `corner`.
std::optional<RasterQuad> prepare_blit(const Quad& quad, Point corner, const Atlas& atlas, Size target);

// Prepares a picture that is not in the atlas to cover the whole target. Its point `corner` is at the target's top
// left, and it is enlarged by `factor`, which is from 1/8 to 64. The caller must set `texels`.
RasterQuad prepare_backdrop(Size picture, FloatPair corner, float factor, Filter filter, Size target);

struct RowRange {
    int top = 0;
    int bottom = 0;  // The first row that is not included.
};

// Returns the rows in which a slanted quad may cover any pixel between two columns. Both columns are included. Rows and
// columns are relative to the quad's bounds.
RowRange rows_inside(const RasterQuad& raster_quad, int first_column, int last_column);

// Divides by 255, and rounds to the nearest integer.
constexpr int divide_by_255(int value) { return (value + 127) / 255; }

// These return the size of a list's target and of its world's picture, clamped to the largest that an image may have.
Size target_size(const DrawList& list);
Size world_size(const DrawList& list);

}  // namespace bestiary::render::raster
