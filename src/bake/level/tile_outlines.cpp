#include "bake/level/tile_outlines.h"

namespace bestiary::baker {
namespace {

// Flips and turns a point within a rectangle of `size`, and then stretches that rectangle to fill `box`.
Vec2 fitted_into(Vec2 point, Size size, TileFlips flips, const Box& box) {
    if (flips.diagonal) {
        std::swap(point.x, point.y);
        std::swap(size.width, size.height);
    }
    const Vec2 middle = Vec2{size.width, size.height} * 0.5;
    point = {flips.horizontal ? size.width - point.x : point.x, flips.vertical ? size.height - point.y : point.y};
    point = middle + flips.rotated(point - middle);
    const auto along = [](Fixed at, Fixed length, Fixed new_length) {
        return Fixed::from_raw(scaled_by(at.raw, new_length.raw, length.raw));
    };
    return {box.x + along(point.x, size.width, box.width), box.y + along(point.y, size.height, box.height)};
}

// Returns what flipping an isometric picture does to the ground, whose axes are the picture's diagonals.
TileFlips flips_on_ground(TileFlips shown) {
    TileFlips flips{.vertical = shown.diagonal};
    if (shown.horizontal) flips = {flips.vertical, flips.horizontal, !flips.diagonal};
    if (shown.vertical) flips = {!flips.vertical, !flips.horizontal, !flips.diagonal};
    return flips;
}

}  // namespace

std::vector<Outline> TileOutlines::placed(const Box& ground, const Stamp& picture, const Projection& projection) const {
    const Vec2 axis = unit_vector(picture.rotation);
    const auto place = [&](Vec2 point) {
        if (!is_on_picture)
            return fitted_into(point, size, projection.is_isometric() ? flips_on_ground(flips) : flips, ground);
        const Vec2 offset = fitted_into(point, size, flips, picture.box);
        return projection.on_ground(picture.at) +
               projection.vector_on_ground(axis * offset.x + Vec2{-axis.y, axis.x} * offset.y);
    };
    std::vector<Outline> result = outlines;
    for (Outline& outline : result) {
        for (Vec2& point : outline.points) point = place(point);
    }
    return result;
}

void snap_to_sides(std::vector<Outline>& outlines, const Box& box) {
    const auto snapped = [](Fixed at, Fixed low, Fixed high) {
        constexpr Fixed tolerance = 0.25;
        return abs(at - low) < tolerance ? low : abs(at - high) < tolerance ? high : at;
    };
    for (Outline& outline : outlines) {
        for (Vec2& point : outline.points)
            point = {snapped(point.x, box.x, box.right()), snapped(point.y, box.y, box.bottom())};
    }
}

}  // namespace bestiary::baker
