// Tests boxes and rays against the pieces of shaped tiles. All these functions agree exactly on whether a box overlaps
// a piece, so a body that one of them has stopped is never inside the piece for another.
#pragma once

#include <optional>

#include "model/package.h"
#include "sim/collision/geometry.h"

namespace bestiary::sim {

// How far apart two slopes that were drawn to meet may be, once their heights are rounded. Less than this is no step.
inline constexpr Fixed seam_tolerance = 0.0625;

// An extent along one axis, in the raw units of Fixed.
struct Span {
    std::int64_t low;
    std::int64_t high;  // Not included.
};

inline Span across(const Box& box) { return {box.x.raw, box.right().raw}; }
inline Span down(const Box& box) { return {box.y.raw, box.bottom().raw}; }
inline bool overlaps(Span a, Span b) { return a.low < b.high && b.low < a.high; }

// These return the y of a piece's top or bottom at an x, or at the nearest x that the piece has.
Fixed top_at(const Trapezoid& piece, Fixed x);
Fixed bottom_at(const Trapezoid& piece, Fixed x);

// Returns the extent in y of the part of the piece that lies within these x, if any does.
std::optional<Span> down_within(const Trapezoid& piece, Span columns);
// Returns the extent in x of the part of the piece that lies within these y, if any does.
std::optional<Span> across_within(const Trapezoid& piece, Span rows);
bool overlaps(const Trapezoid& piece, const Box& box);

// Returns the fraction of its move after which the box enters the piece. It returns nothing if the box misses the piece
// or starts inside it. A box of no size is a ray.
std::optional<std::int64_t> time_of_impact(const Box& box, Vec2 move, const Trapezoid& piece);

// Returns how many pixels an edge of the piece, from the y `at_left` to the y `at_right`, rises for each pixel to the
// right. An edge too short to have a meaningful slope counts as level.
Fixed rise_of(const Trapezoid& piece, Fixed at_left, Fixed at_right);
inline Fixed top_rise_of(const Trapezoid& piece) { return rise_of(piece, piece.top_left, piece.top_right); }
inline Fixed bottom_rise_of(const Trapezoid& piece) { return rise_of(piece, piece.bottom_left, piece.bottom_right); }

// Returns the outward unit normal of the piece's slanted edge that a corner of the box is within `margin` of.
std::optional<Vec2> slanted_normal(const Trapezoid& piece, const Box& box, Fixed margin);

}  // namespace bestiary::sim
