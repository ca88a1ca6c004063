#include "sim/collision/geometry.h"

#include <algorithm>
#include <tuple>

namespace bestiary::sim {

// The separating axis test: two boxes are apart exactly when their projections on one of their four axes are.
bool overlaps(const OrientedBox& a, const Box& b) {
    const Vec2 gap = b.centre() - a.centre, other{b.width / 2, b.height / 2};
    const auto whole = [](Fixed value) { return std::int64_t{value.raw} * Fixed::one; };
    const Vec2 lean{abs(a.axis.x), abs(a.axis.y)}, tilt{lean.y, lean.x};
    return whole(abs(gap.x)) < whole(other.x) + raw_dot(a.half, lean) &&
           whole(abs(gap.y)) < whole(other.y) + raw_dot(a.half, tilt) &&
           std::abs(raw_dot(gap, a.axis)) < whole(a.half.x) + raw_dot(other, lean) &&
           std::abs(raw_dot(gap, perpendicular(a.axis))) < whole(a.half.y) + raw_dot(other, tilt);
}

// If the box's nearest point is outside the arc, the box can overlap the sector only by crossing one of its two
// straight edges.
bool overlaps(const Sector& a, const Box& b) {
    const Vec2 gap = Vec2{std::clamp(a.centre.x, b.x, b.right()), std::clamp(a.centre.y, b.y, b.bottom())} - a.centre;
    if (abs(gap.x) >= a.radius || abs(gap.y) >= a.radius || length(gap) >= a.radius) return false;
    if (gap == Vec2{} || angle_between(angle_of(gap), a.heading) <= a.half_arc) return true;
    const auto crosses = [&](int turn) {
        return overlaps(beam(a.centre, unit_vector(rotated(a.heading, turn)), a.radius, 0), b);
    };
    return crosses(a.half_arc) || crosses(-a.half_arc);
}

bool contains(const Box& box, Vec2 point) {
    return point.x >= box.x && point.x < box.right() && point.y >= box.y && point.y < box.bottom();
}

Box bounds_of(const OrientedBox& box) {
    const Vec2 lean{abs(box.axis.x), abs(box.axis.y)};
    // The margin covers rounding, since an axis is a unit vector only to within its last bit.
    const Fixed slack = (box.half.x + box.half.y) / 1024 + 1;
    const Vec2 half{box.half.x * lean.x + box.half.y * lean.y + slack,
                    box.half.x * lean.y + box.half.y * lean.x + slack};
    return {box.centre.x - half.x, box.centre.y - half.y, half.x + half.x, half.y + half.y};
}

Box swept(const Box& box, Vec2 move) {
    return {box.x + std::min<Fixed>(move.x, 0), box.y + std::min<Fixed>(move.y, 0), box.width + abs(move.x),
            box.height + abs(move.y)};
}

int angle_between(Angle a, Angle b) { return std::abs(static_cast<std::int16_t>(a.raw - b.raw)); }

OrientedBox beam(Vec2 from, Vec2 axis, Fixed length, Fixed width) {
    return {from + axis * (length / 2), {length / 2, width / 2}, axis};
}

Vec2 fraction_of(Vec2 move, std::int64_t fraction) {
    return {Fixed::from_raw(move.x.raw * fraction / whole_move), Fixed::from_raw(move.y.raw * fraction / whole_move)};
}

std::optional<std::int64_t> time_of_impact(const Box& a, Vec2 move, const Box& b) {
    std::int64_t enters = 0, leaves = whole_move;
    // Along one axis they overlap while the distance moved is between `near` and `far`.
    const auto narrow = [&](std::int64_t near, std::int64_t far, std::int64_t by) {
        if (by < 0) std::tie(near, far, by) = std::tuple(-far, -near, -by);
        if (far <= 0 || near >= by) return false;
        if (by == 0) return true;
        if (near > 0) enters = std::max(enters, near * whole_move / by);
        if (far < by) leaves = std::min(leaves, far * whole_move / by);
        return enters <= leaves;
    };
    const auto gap = [](Fixed to, Fixed from) { return std::int64_t{to.raw} - from.raw; };
    const bool meets = narrow(gap(b.x, a.right()), gap(b.right(), a.x), move.x.raw) &&
                       narrow(gap(b.y, a.bottom()), gap(b.bottom(), a.y), move.y.raw);
    return meets ? std::optional(enters) : std::nullopt;
}

Vec2 turned(Vec2 offset, Angle heading) { return unit_vector(heading) * offset.x + Vec2{0, offset.y}; }

OrientedBox turned(const Box& box, Angle heading, Vec2 position) {
    return {position + turned(box.centre(), heading), {box.width / 2, box.height / 2}, unit_vector(heading)};
}

OrientedBox rotated(const Box& box, Angle by, Vec2 position) {
    const Vec2 axis = unit_vector(by), centre = box.centre();
    return {position + axis * centre.x + perpendicular(axis) * centre.y, {box.width / 2, box.height / 2}, axis};
}

}  // namespace bestiary::sim
