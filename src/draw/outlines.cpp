#include "draw/outlines.h"

#include <array>

namespace bestiary::draw {

void polygon(std::span<const Vec2> corners, Vec2 shift, const Quad& look, Canvas& canvas) {
    const auto in_picture = [&](Vec2 corner) { return to_floats(canvas.projection().shown(corner) + shift); };
    for (std::size_t i = 0; i < (corners.size() == 2 ? 1 : corners.size()); ++i)
        canvas.line(in_picture(corners[i]), in_picture(corners[(i + 1) % corners.size()]), look);
}

namespace {

void outline(const Sector& sector, Vec2 shift, const Quad& look, Canvas& canvas) {
    constexpr int segments = 32, half_turn = 32768;
    std::array<Vec2, segments + 2> corners;
    for (int i = 0; i <= segments; ++i) {
        const Angle angle = rotated(sector.heading, sector.half_arc * (2 * i - segments) / segments);
        corners[static_cast<std::size_t>(i)] = sector.centre + unit_vector(angle) * sector.radius;
    }
    corners.back() = sector.centre;
    polygon(std::span(corners).first(sector.half_arc < half_turn ? corners.size() : segments), shift, look, canvas);
}

}  // namespace

void outline(const Area& area, Vec2 shift, const Quad& look, Canvas& canvas) {
    if (area.form == Area::Form::sector) return outline(area.sector, shift, look, canvas);
    const OrientedBox box = area.form == Area::Form::box ? area.box : turned(area.body, {}, area.move);
    const Vec2 along = box.axis * box.half.x, across = perpendicular(box.axis) * box.half.y;
    const Vec2 centre = box.centre;
    polygon(
        std::array{centre - along - across, centre + along - across, centre + along + across, centre - along + across},
        shift, look, canvas);
}

}  // namespace bestiary::draw
