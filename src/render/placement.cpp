#include "render/placement.h"

#include <algorithm>
#include <cmath>
#include <cstring>

#include "core/limits.h"

namespace bestiary::render::raster {
namespace {

// The shared edge of two tiles is rounded twice, once for each. So a quad starts a little sooner than its neighbour
// ends, and both ties lie just past the pixel's centre, which round numbers often hit exactly. In pixels.
constexpr double start_slack = 1.0 / 128;
constexpr double end_slack = 1.0 / 256;
// A centre that falls exactly between two texels takes the one to its right or below. In pixels or texels.
constexpr double tie_break = 1.0 / 1024;

constexpr int coordinate_bits = 30;

struct Turn {
    double cos = 1;
    double sin = 0;
};

// By series, since the C library's sine differs between platforms. Quarter turns are exact.
Turn turn_of(float degrees) {
    if (degrees == 0) return {};
    const double within_circle = std::fmod(static_cast<double>(degrees), 360.0);
    const double quarters = std::floor(within_circle / 90 + 0.5);
    const double x = (within_circle - quarters * 90) * (3.14159265358979323846 / 180);
    double sin = 1;
    double cos = 1;
    for (int n = 10; n > 0; n -= 2) {
        sin = 1 - sin * x * x * (1.0 / (n * (n + 1)));
        cos = 1 - cos * x * x * (1.0 / (n * (n - 1)));
    }
    sin *= x;
    switch (static_cast<int>(quarters) & 3) {
        case 0: return {cos, sin};
        case 1: return {-sin, cos};
        case 2: return {-cos, -sin};
        default: return {sin, -cos};
    }
}

// One side of the picture on the screen.
struct Side {
    int texels;
    double pivot;
    double scale;  // Negative when flipped.
    double x;      // (x, y) is its direction, of length 1.
    double y;

    // Distances along it from the pivot, in pixels.
    double from() const { return -pivot * scale; }
    double to() const { return (texels - pivot) * scale; }
};

// The first pixel whose centre is at or past `edge`.
int pixel_at(double edge, int limit) {
    const double position = std::min(std::max(edge - 0.5, 0.0), static_cast<double>(limit));
    const int whole = static_cast<int>(position);
    return whole + (whole < position ? 1 : 0);
}

Bounds bounds_of(FloatPair at, const Side& u, const Side& v, Size target) {
    const auto low = [](const Side& side, double part) { return std::min(side.from() * part, side.to() * part); };
    const auto high = [](const Side& side, double part) { return std::max(side.from() * part, side.to() * part); };
    return {pixel_at(at.x + low(u, u.x) + low(v, v.x) - start_slack, target.width),
            pixel_at(at.y + low(u, u.y) + low(v, v.y) - start_slack, target.height),
            pixel_at(at.x + high(u, u.x) + high(v, v.x) - end_slack, target.width),
            pixel_at(at.y + high(u, u.y) + high(v, v.y) - end_slack, target.height)};
}

// Of a positive number: the least n for which it is below 2^n.
int bits_for(double value) {
    std::uint64_t bits = 0;
    std::memcpy(&bits, &value, sizeof bits);
    return static_cast<int>(bits >> 52) - 1022;
}

std::int32_t nearest(double value) { return static_cast<std::int32_t>(value + std::copysign(0.5, value)); }

// False if the side is squeezed so far that its coordinate does not fit.
bool map_axis(Axis& axis, const Side& side, FloatPair at, const Placement& placement) {
    const Bounds& bounds = placement.bounds;
    double step = 1 / side.scale;
    double start = side.pivot + ((bounds.left + 0.5 - at.x) * side.x + (bounds.top + 0.5 - at.y) * side.y) * step;
    if (placement.slanted) {
        // Grows it by a hair, so that slanted neighbours leave no gap either.
        const double margin = end_slack * std::abs(step);
        const double shrink = side.texels / (side.texels + 2 * margin);
        start = (start + margin) * shrink;
        step *= shrink;
    }
    const double per_column = side.x * step;
    const double per_row = side.y * step;
    if (placement.smooth) {
        start += 0.5 / (1 << weight_bits);
    } else if (!placement.slanted) {
        start += std::min(std::max(per_column + per_row, -1.0), 1.0) * tie_break;
    }

    const double reach = std::abs(start) + std::abs(per_column) * (bounds.right - bounds.left + max_lanes) +
                         std::abs(per_row) * (bounds.bottom - bounds.top);
    const int fraction_bits = coordinate_bits - bits_for(std::max(reach, static_cast<double>(side.texels)));
    if (fraction_bits < weight_bits) return false;
    const double one = 1 << fraction_bits;
    axis = {nearest(start * one), nearest(per_column * one), nearest(per_row * one),
            static_cast<std::int16_t>(side.texels), static_cast<std::int16_t>(fraction_bits)};
    return true;
}

// Whether every pixel's centre is on a texel's, so that filtering would change nothing.
bool hits_centres(const Axis& axis) {
    const std::int32_t fraction = axis.one() - 1;
    const int weight = ((axis.start - axis.one() / 2) & fraction) >> (axis.fraction_bits - weight_bits);
    return weight == 0 && ((axis.per_column | axis.per_row) & fraction) == 0;
}

bool is_drawable(const Quad& quad, const Atlas& atlas) {
    // A sum of floats cannot overflow a double, so it is finite if and only if they all are.
    const double sum = static_cast<double>(quad.at.x) + quad.at.y + quad.pivot.x + quad.pivot.y + quad.scale.x +
                       quad.scale.y + quad.rotation;
    return std::isfinite(sum) && quad.scale.x > 0 && quad.scale.y > 0 && quad.tint.a > 0 &&
           static_cast<std::size_t>(quad.picture) <= atlas.regions.size();
}

}  // namespace

Shade shade_of(Color tint, Color flash) {
    if (tint == white && flash.a == 0) return {};
    Shade shade{.keep = {.a = tint.a}};
    for (const auto channel : {&Color::r, &Color::g, &Color::b}) {
        const int keep = divide_by_255(divide_by_255(tint.*channel * (255 - flash.a)) * tint.a);
        const int add = divide_by_255(divide_by_255(flash.*channel * flash.a) * tint.a);
        shade.keep.*channel = static_cast<std::uint8_t>(keep);
        // Rounding must not lift a colour above its alpha.
        shade.add.*channel = static_cast<std::uint8_t>(std::min(add, tint.a - keep));
    }
    return shade;
}

std::optional<Placement> place(const Quad& quad, const Atlas& atlas, Size target) {
    if (!is_drawable(quad, atlas)) return std::nullopt;
    const bool solid = quad.picture == PictureId::none;
    const Atlas::Region region = solid ? Atlas::Region{.rect = {0, 0, 1, 1}} : atlas.region(quad.picture);
    if (region.rect.width <= 0 || region.rect.height <= 0) return std::nullopt;

    const Turn turn = turn_of(quad.rotation);
    const Side u{region.rect.width, quad.pivot.x, quad.flip_x ? -quad.scale.x : quad.scale.x, turn.cos, turn.sin};
    const Side v{region.rect.height, quad.pivot.y, quad.flip_y ? -quad.scale.y : quad.scale.y, -turn.sin, turn.cos};

    Placement placement{.bounds = bounds_of(quad.at, u, v, target),
                        .texels = solid ? &white : &atlas.pages[region.page].at(region.rect.x, region.rect.y),
                        .stride = solid ? 1 : atlas.pages[region.page].width,
                        .page_x = region.rect.x,
                        .shade = shade_of(quad.tint, quad.flash),
                        .smooth = quad.smooth && !solid,
                        .slanted = turn.cos != 0 && turn.sin != 0};
    const Bounds& bounds = placement.bounds;
    if (bounds.left >= bounds.right || bounds.top >= bounds.bottom) return std::nullopt;
    if (!map_axis(placement.u, u, quad.at, placement) || !map_axis(placement.v, v, quad.at, placement)) {
        return std::nullopt;
    }
    placement.smooth = placement.smooth && !(hits_centres(placement.u) && hits_centres(placement.v));
    return placement;
}

RowRange rows_inside(const Placement& placement, int first_column, int last_column) {
    RowRange rows{0, placement.bounds.bottom - placement.bounds.top};
    for (const Axis* axis : {&placement.u, &placement.v}) {
        const std::int64_t first = axis->at(first_column, 0);
        const std::int64_t last = axis->at(last_column, 0);
        // Going down must change the coordinate by an amount between these two.
        const std::int64_t least = -std::max(first, last);
        const std::int64_t most = axis->end() - std::min(first, last);
        if (axis->per_row == 0) {
            if (least > 0 || most <= 0) return {};
            continue;
        }
        const std::int64_t one_end = least / axis->per_row;
        const std::int64_t other_end = most / axis->per_row;
        rows.top = static_cast<int>(std::clamp<std::int64_t>(std::min(one_end, other_end), rows.top, rows.bottom));
        rows.bottom =
            static_cast<int>(std::clamp<std::int64_t>(std::max(one_end, other_end) + 1, rows.top, rows.bottom));
    }
    return rows;
}

Size target_size(const DrawList& list) {
    return {std::clamp(list.size.width, 0, limits::image_side), std::clamp(list.size.height, 0, limits::image_side)};
}

}  // namespace bestiary::render::raster
