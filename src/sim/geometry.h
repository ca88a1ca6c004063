// Whether shapes meet. It knows nothing of creatures.
#pragma once

#include <cstdint>
#include <optional>

#include <bestiary/math.h>

namespace bestiary {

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

// Shapes that only touch do not overlap.
bool overlaps(const Box& a, const Box& b);
bool overlaps(const TurnedBox& a, const Box& b);
bool overlaps(const Sector& a, const Box& b);
bool contains(const Box& box, Vec2 point);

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

}  // namespace bestiary
