#include "render/raster_quad.h"

#include <algorithm>
#include <cmath>
#include <cstring>

#include "core/limits.h"
#include "render/rotation.h"

namespace bestiary::render::raster {
namespace {

// These margins, in pixels, prevent seams. The edge between two tiles is rounded separately for each, so a quad starts
// slightly before its neighbour ends. Both thresholds are off the pixel's centre, because round coordinates often land
// exactly on that.
constexpr double start_slack = 1.0 / 128;
constexpr double end_slack = 1.0 / 256;
// This bias makes a pixel whose centre is exactly between two texels take the one to its right or below. Its unit is a
// pixel or a texel, whichever is smaller.
constexpr double tie_break = 1.0 / 1024;

constexpr int coordinate_bits = 30;  // How many bits of an int32 a texture coordinate may use.

// How the picture's x or y axis lies on the screen.
struct QuadAxis {
    int texels;
    double pivot;
    double scale;  // It is negative if the quad is flipped along this axis.
    double x;      // (x, y) is the axis's direction on the screen, as a unit vector.
    double y;

    // These return the distances from the pivot to the picture's two edges, in screen pixels.
    double from() const { return -pivot * scale; }
    double to() const { return (texels - pivot) * scale; }
};

// Returns the first pixel whose centre is at or past `edge`, clamped to between 0 and `limit`.
int pixel_at(double edge, int limit) {
    const double position = std::min(std::max(edge - 0.5, 0.0), static_cast<double>(limit));
    const int whole = static_cast<int>(position);
    return whole + (whole < position ? 1 : 0);
}

Bounds bounds_of(FloatPair at, const QuadAxis& u, const QuadAxis& v, Size target) {
    const auto low = [](const QuadAxis& along, double part) {
        return std::min(along.from() * part, along.to() * part);
    };
    const auto high = [](const QuadAxis& along, double part) {
        return std::max(along.from() * part, along.to() * part);
    };
    return {pixel_at(at.x + low(u, u.x) + low(v, v.x) - start_slack, target.width),
            pixel_at(at.y + low(u, u.y) + low(v, v.y) - start_slack, target.height),
            pixel_at(at.x + high(u, u.x) + high(v, v.x) - end_slack, target.width),
            pixel_at(at.y + high(u, u.y) + high(v, v.y) - end_slack, target.height)};
}

// Returns the smallest n for which a positive `value` is below 2^n.
int bits_for(double value) {
    std::uint64_t bits = 0;
    std::memcpy(&bits, &value, sizeof bits);
    return static_cast<int>(bits >> 52) - 1022;
}

std::int32_t nearest(double value) { return static_cast<std::int32_t>(value + std::copysign(0.5, value)); }

// Computes one texture coordinate. Returns false if the picture is scaled down so far that the coordinate would
// overflow.
bool map_axis(Axis& axis, const QuadAxis& along, FloatPair at, const RasterQuad& raster_quad) {
    const Bounds& bounds = raster_quad.bounds;
    double step = 1 / along.scale;
    double start = along.pivot + ((bounds.left + 0.5 - at.x) * along.x + (bounds.top + 0.5 - at.y) * along.y) * step;
    if (raster_quad.slanted) {
        // Enlarge the quad very slightly, so that rotated neighbours have no seam between them.
        const double margin = end_slack * std::abs(step);
        const double shrink = along.texels / (along.texels + 2 * margin);
        start = (start + margin) * shrink;
        step *= shrink;
    }
    const double per_column = along.x * step;
    const double per_row = along.y * step;
    if (raster_quad.filter != Filter::nearest) {
        start += 0.5 / (1 << weight_bits);
    } else if (!raster_quad.slanted) {
        start += std::min(std::max(per_column + per_row, -1.0), 1.0) * tie_break;
    }

    const double reach = std::abs(start) + std::abs(per_column) * (bounds.right - bounds.left + max_lanes) +
                         std::abs(per_row) * (bounds.bottom - bounds.top);
    const int fraction_bits = coordinate_bits - bits_for(std::max(reach, static_cast<double>(along.texels)));
    if (fraction_bits < weight_bits) return false;
    const double one = 1 << fraction_bits;
    axis = {nearest(start * one), nearest(per_column * one), nearest(per_row * one),
            static_cast<std::int16_t>(along.texels), static_cast<std::int16_t>(fraction_bits)};
    return true;
}

// Whether every pixel's centre is on a texel's centre, so that filtering would change nothing.
bool hits_centres(const Axis& axis) {
    const std::int32_t fraction = axis.one() - 1;
    const int weight = ((axis.start - axis.one() / 2) & fraction) >> (axis.fraction_bits - weight_bits);
    return weight == 0 && ((axis.per_column | axis.per_row) & fraction) == 0;
}

// A box that is one texel wide is the same as bilinear filtering, and a narrower one keeps the texels' edges sharp.
BoxFilter box_for(float scale, bool smooth) {
    const float width = std::clamp(256 / scale, smooth ? 256.0F : 1.0F, 256.0F * max_averaged_texels);
    return {static_cast<std::int16_t>(width)};
}

Filter filter_of(const Quad& quad) {
    if (quad.picture == PictureId::none) return Filter::nearest;
    if (std::min(quad.scale.x, quad.scale.y) < 0.5F) return Filter::box;
    return quad.smooth ? Filter::bilinear : Filter::nearest;
}

Size clamped(Size size) {
    return {std::clamp(size.width, 0, limits::image_side), std::clamp(size.height, 0, limits::image_side)};
}

bool is_drawable(const Quad& quad, const Atlas& atlas) {
    // A sum of floats cannot overflow a double, so it is finite if and only if they all are.
    const double sum = static_cast<double>(quad.at.x) + quad.at.y + quad.pivot.x + quad.pivot.y + quad.scale.x +
                       quad.scale.y + quad.rotation;
    return std::isfinite(sum) && quad.scale.x > 0 && quad.scale.y > 0 && quad.tint.a > 0 &&
           static_cast<std::size_t>(quad.picture) <= atlas.regions.size();
}

// Fills in all that does not depend on where the quad is. Returns nothing if it is invisible or invalid.
inline std::optional<RasterQuad> with_picture(const Quad& quad, const Atlas& atlas) {
    if (!is_drawable(quad, atlas)) return std::nullopt;
    const bool solid = quad.picture == PictureId::none;
    const auto [page, rect] = solid ? Atlas::Region{.rect = {0, 0, 1, 1}} : atlas.region(quad.picture);
    if (rect.width <= 0 || rect.height <= 0) return std::nullopt;
    ColorTransform shade = shade_of(quad.tint, quad.flash);
    // With premultiplied alpha, a colour that has no alpha hides nothing, and so is simply added.
    if (quad.blend == Blend::add) shade.multiply.a = 0;
    return RasterQuad{.texels = solid ? &white : &atlas.pages[page].at(rect.x, rect.y),
                      .stride = solid ? 1 : atlas.pages[page].width,
                      .page_x = rect.x,
                      .u = {.texels = static_cast<std::int16_t>(rect.width)},
                      .v = {.texels = static_cast<std::int16_t>(rect.height)},
                      .shade = shade,
                      .multiplies = quad.blend == Blend::multiply,
                      .picture = quad.picture};
}

}  // namespace

ColorTransform shade_of(Color tint, Color flash) {
    if (tint == white && flash.a == 0) return {};
    ColorTransform shade{.multiply = {.a = tint.a}};
    for (const auto channel : {&Color::r, &Color::g, &Color::b}) {
        const int multiply = divide_by_255(divide_by_255(tint.*channel * (255 - flash.a)) * tint.a);
        const int add = divide_by_255(divide_by_255(flash.*channel * flash.a) * tint.a);
        shade.multiply.*channel = static_cast<std::uint8_t>(multiply);
        // Rounding must not lift a colour above its alpha.
        shade.add.*channel = static_cast<std::uint8_t>(std::min(add, tint.a - multiply));
    }
    return shade;
}

std::optional<RasterQuad> prepare_quad(const Quad& quad, const Atlas& atlas, Size target) {
    std::optional<RasterQuad> prepared = with_picture(quad, atlas);
    if (!prepared) return prepared;
    RasterQuad& raster_quad = *prepared;
    const Rotation rotation = rotation_of(quad.rotation);
    const QuadAxis u{raster_quad.u.texels, quad.pivot.x, quad.flip_x ? -quad.scale.x : quad.scale.x, rotation.cos,
                     rotation.sin};
    const QuadAxis v{raster_quad.v.texels, quad.pivot.y, quad.flip_y ? -quad.scale.y : quad.scale.y, -rotation.sin,
                     rotation.cos};
    raster_quad.filter = filter_of(quad);
    raster_quad.slanted = rotation.cos != 0 && rotation.sin != 0;
    const Bounds& bounds = raster_quad.bounds = bounds_of(quad.at, u, v, target);
    if (bounds.left >= bounds.right || bounds.top >= bounds.bottom ||
        !map_axis(raster_quad.u, u, quad.at, raster_quad) || !map_axis(raster_quad.v, v, quad.at, raster_quad)) {
        prepared.reset();
    } else if (raster_quad.filter == Filter::box) {
        raster_quad.u_box = box_for(quad.scale.x, quad.smooth);
        raster_quad.v_box = box_for(quad.scale.y, quad.smooth);
    } else if (raster_quad.filter == Filter::bilinear && hits_centres(raster_quad.u) && hits_centres(raster_quad.v)) {
        raster_quad.filter = Filter::nearest;
    }
    return prepared;
}

std::optional<RasterQuad> prepare_blit(const Quad& quad, Point corner, const Atlas& atlas, Size target) {
    std::optional<RasterQuad> prepared = with_picture(quad, atlas);
    if (!prepared) return prepared;
    // Sets the pixels that are covered along one axis, and returns the coordinate's change from each to the next.
    const auto place = [](Axis& axis, int edge, bool flips, int limit, int& first, int& end) {
        const int start = flips ? edge - axis.texels : edge;
        first = std::max(start, 0);
        end = std::min(start + axis.texels, limit);
        axis.start = (flips ? edge - 1 - first : first - edge) * axis.one() + axis.one() / 2;
        return flips ? -axis.one() : axis.one();
    };
    Bounds& bounds = prepared->bounds;
    prepared->u.per_column = place(prepared->u, corner.x, quad.flip_x, target.width, bounds.left, bounds.right);
    prepared->v.per_row = place(prepared->v, corner.y, quad.flip_y, target.height, bounds.top, bounds.bottom);
    if (bounds.left >= bounds.right || bounds.top >= bounds.bottom) prepared.reset();
    return prepared;
}

RasterQuad prepare_backdrop(Size picture, FloatPair corner, float factor, Filter filter, Size target) {
    RasterQuad raster_quad{.bounds = {0, 0, target.width, target.height},
                           .stride = picture.width,
                           .filter = filter,
                           .u_box = box_for(factor, false),
                           .v_box = box_for(factor, false)};
    // These cannot fail: with the corner inside the picture, no coordinate is over 18 bits long.
    const auto inside = [](float at, int size) { return at > 0 ? std::min<double>(at, size) : 0; };
    map_axis(raster_quad.u, {picture.width, inside(corner.x, picture.width), factor, 1, 0}, {}, raster_quad);
    map_axis(raster_quad.v, {picture.height, inside(corner.y, picture.height), factor, 0, 1}, {}, raster_quad);
    return raster_quad;
}

RowRange rows_inside(const RasterQuad& raster_quad, int first_column, int last_column) {
    RowRange rows{0, raster_quad.bounds.bottom - raster_quad.bounds.top};
    for (const Axis* axis : {&raster_quad.u, &raster_quad.v}) {
        const std::int64_t first = axis->at(first_column, 0);
        const std::int64_t last = axis->at(last_column, 0);
        // Going down must change the coordinate by an amount between these two.
        const std::int64_t min_change = -std::max(first, last);
        const std::int64_t max_change = axis->end() - std::min(first, last);
        if (axis->per_row == 0) {
            if (min_change > 0 || max_change <= 0) return {};
            continue;
        }
        const std::int64_t one_end = min_change / axis->per_row;
        const std::int64_t other_end = max_change / axis->per_row;
        rows.top = static_cast<int>(std::clamp<std::int64_t>(std::min(one_end, other_end), rows.top, rows.bottom));
        rows.bottom =
            static_cast<int>(std::clamp<std::int64_t>(std::max(one_end, other_end) + 1, rows.top, rows.bottom));
    }
    return rows;
}

Size target_size(const DrawList& list) { return clamped(list.size); }

Size world_size(const DrawList& list) { return clamped(list.world_size()); }

}  // namespace bestiary::render::raster
