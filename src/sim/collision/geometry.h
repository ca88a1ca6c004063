// Whether shapes meet. It knows nothing of creatures.
#pragma once

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <optional>

#include <bestiary/math.h>

#include "sim/layer.h"

namespace bestiary::sim {

struct TurnedBox {
    Vec2 centre;
    Vec2 half;        // Along its axis, and across it.
    Vec2 axis{1, 0};  // Of length 1.
};

struct Sector {
    Vec2 centre;
    Fixed radius;
    Angle heading;
    int half_arc = 32768;  // In the units of Angle.
};

// For the crowd's loops, where a value is known to fit and saturating it would cost as much as finding it.
constexpr Fixed unchecked(std::int64_t raw) {
    Fixed value;
    value.raw = static_cast<std::int32_t>(raw);
    return value;
}

inline std::int64_t squared_distance(Vec2 a, Vec2 b) {
    const std::int64_t x = std::int64_t{a.x.raw} - b.x.raw, y = std::int64_t{a.y.raw} - b.y.raw;
    return x * x + y * y;
}

// Shapes that only touch do not overlap.
bool overlaps(const Box& a, const Box& b);
bool overlaps(const TurnedBox& a, const Box& b);
bool overlaps(const Sector& a, const Box& b);
bool contains(const Box& box, Vec2 point);

// The least upright box that holds all of it.
Box bounds_of(const TurnedBox& box);
Box swept(const Box& box, Vec2 move);

// The smaller way round, in the units of Angle.
int separation(Angle a, Angle b);
TurnedBox beam(Vec2 from, Vec2 axis, Fixed length, Fixed width);

// A part of a move.
inline constexpr std::int64_t whole_share = 1 << 24;
Vec2 share_of(Vec2 move, std::int64_t share);
// How far into its move `a` first overlaps `b`, if it does.
std::optional<std::int64_t> meeting(const Box& a, Vec2 move, const Box& b);

// A place given for facing right, turned to `heading`. Its height above or below the position is kept, as art drawn
// from three quarters shows it: so facing left is the mirror image of facing right.
Vec2 turned(Vec2 offset, Angle heading);
TurnedBox turned(const Box& box, Angle heading, Vec2 position);

// A box rotated rigidly about `position`, as art that has `rotate = true` is drawn.
TurnedBox rotated(const Box& box, Angle by, Vec2 position);

}  // namespace bestiary::sim
