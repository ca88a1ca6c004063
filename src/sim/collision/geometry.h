// Overlap and sweep tests for boxes and sectors, in fixed point. It knows nothing of creatures.
#pragma once

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <optional>

#include <bestiary/math.h>

#include "sim/layer.h"

namespace bestiary::sim {

// The smallest step of a Fixed.
inline constexpr Fixed epsilon = Fixed::from_raw(1);

struct OrientedBox {
    Vec2 centre;
    Vec2 half;        // Half its size along its axis, and across it.
    Vec2 axis{1, 0};  // A unit vector.
};

// A slice of a circle.
struct Sector {
    Vec2 centre;
    Fixed radius;
    Angle heading;
    int half_arc = 32768;  // In the raw units of Angle. The default is a whole circle.
};

// Makes a Fixed without saturating it. It serves the loops over crowds, where the value is known to fit.
constexpr Fixed unchecked(std::int64_t raw) {
    Fixed value;
    value.raw = static_cast<std::int32_t>(raw);
    return value;
}

// The dot product, in raw units squared.
inline std::int64_t raw_dot(Vec2 a, Vec2 b) {
    return std::int64_t{a.x.raw} * b.x.raw + std::int64_t{a.y.raw} * b.y.raw;
}

inline Fixed manhattan_length(Vec2 vector) { return abs(vector.x) + abs(vector.y); }
// Returns the length of the longer of a vector's two parts.
inline Fixed chebyshev_length(Vec2 vector) { return std::max(abs(vector.x), abs(vector.y)); }
// Returns the vector turned clockwise by a quarter turn.
inline Vec2 perpendicular(Vec2 vector) { return {-vector.y, vector.x}; }
// Turns an angle clockwise. `by` is in the raw units of Angle.
inline Angle rotated(Angle angle, std::int64_t by) { return {static_cast<std::uint16_t>(angle.raw + by)}; }
inline Fixed move_toward(Fixed from, Fixed to, Fixed by) { return std::clamp(to, from - by, from + by); }

inline Box grown(const Box& box, Fixed margin) {
    return {box.x - margin, box.y - margin, box.width + margin * 2, box.height + margin * 2};
}

// Divides and rounds down, also below 0. The divisor must be positive.
template <typename Integer>
constexpr Integer floor_divide(Integer dividend, Integer divisor) {
    return dividend / divisor - (dividend % divisor < 0 ? 1 : 0);
}

// Returns the smallest box that holds both.
inline Box joined(const Box& a, const Box& b) {
    const Fixed left = std::min(a.x, b.x), top = std::min(a.y, b.y);
    return {left, top, std::max(a.right(), b.right()) - left, std::max(a.bottom(), b.bottom()) - top};
}

inline std::int64_t squared_distance(Vec2 a, Vec2 b) {
    const std::int64_t x = std::int64_t{a.x.raw} - b.x.raw, y = std::int64_t{a.y.raw} - b.y.raw;
    return x * x + y * y;
}

// Shapes that only touch do not overlap.
inline bool overlaps(const Box& a, const Box& b) {
    const auto is_before = [](Fixed start, Fixed from, Fixed size) {
        return int{start.raw < std::int64_t{from.raw} + size.raw};
    };
    // Branchless: which side a neighbour is on is unpredictable.
    return (is_before(a.x, b.x, b.width) & is_before(b.x, a.x, a.width) & is_before(a.y, b.y, b.height) &
            is_before(b.y, a.y, a.height)) != 0;
}
bool overlaps(const OrientedBox& a, const Box& b);
bool overlaps(const Sector& a, const Box& b);
bool contains(const Box& box, Vec2 point);

// Returns an axis-aligned box that contains all of the oriented one.
Box bounds_of(const OrientedBox& box);
// Returns the bounding box of all that a box covers during a move.
Box swept(const Box& box, Vec2 move);
// The next two do not saturate, so that they are quick enough for a whole crowd. No body is far enough out to need it.
inline Box box_at(const Box& body, Vec2 at) {
    return {unchecked(body.x.raw + at.x.raw), unchecked(body.y.raw + at.y.raw), body.width, body.height};
}
// Returns the bounding box of all that a body covers between two positions.
inline Box swept_between(const Box& body, Vec2 from, Vec2 to) {
    return {unchecked(body.x.raw + std::min(from.x.raw, to.x.raw)),
            unchecked(body.y.raw + std::min(from.y.raw, to.y.raw)),
            unchecked(body.width.raw + std::abs(to.x.raw - from.x.raw)),
            unchecked(body.height.raw + std::abs(to.y.raw - from.y.raw))};
}

// Returns the smaller angle between two headings, in the raw units of Angle.
int angle_between(Angle a, Angle b);
// Returns a box that starts at `from` and runs for `length` along the unit vector `axis`.
OrientedBox beam(Vec2 from, Vec2 axis, Fixed length, Fixed width);

// A fraction of a move is an integer, from 0 for none of it to this for all of it.
inline constexpr std::int64_t whole_move = 1 << 24;
Vec2 fraction_of(Vec2 move, std::int64_t fraction);
// A swept test: returns the fraction of its move after which `a` first overlaps `b`, if it ever does.
std::optional<std::int64_t> time_of_impact(const Box& a, Vec2 move, const Box& b);

// Turns an offset that was written for facing right to `heading`. Only its x turns. Its y is a height on the screen, as
// three-quarter art shows it, so facing left is the mirror image of facing right.
Vec2 turned(Vec2 offset, Angle heading);
OrientedBox turned(const Box& box, Angle heading, Vec2 position);

// Rotates a box rigidly about `position`, as art that has `rotate = true` is drawn.
OrientedBox rotated(const Box& box, Angle by, Vec2 position);

}  // namespace bestiary::sim
