#include "sim/collision/trapezoids.h"

#include <algorithm>

namespace bestiary::sim {
namespace {

// The top edge of a piece, in the raw units of Fixed. A bottom edge is handled as the top edge of the piece's mirror
// image, with each y negated.
struct Edge {
    std::int64_t left, right, at_left, at_right;

    // The y is rounded outward, so a box that rests there is not inside the exact piece.
    std::int64_t at(std::int64_t x) const {
        if (left == right) return std::min(at_left, at_right);
        return at_left + floor_divide((at_right - at_left) * (std::clamp(x, left, right) - left), right - left);
    }

    std::int64_t highest_within(Span columns) const { return at(at_right < at_left ? columns.high : columns.low); }

    // Narrows `columns` to where the edge is above `y`. The edge must be above it somewhere.
    void keep_above(std::int64_t y, Span& columns) const {
        if (at_left > y)
            columns.low = std::max(columns.low, left + (at_left - y) * (right - left) / (at_left - at_right));
        if (at_right > y)
            columns.high = std::min(columns.high, right - (at_right - y) * (right - left) / (at_right - at_left));
    }
};

Edge top_edge(const Trapezoid& piece) {
    return {piece.left.raw, piece.right.raw, piece.top_left.raw, piece.top_right.raw};
}
Edge bottom_edge(const Trapezoid& piece) {
    return {piece.left.raw, piece.right.raw, -piece.bottom_left.raw, -piece.bottom_right.raw};
}

// Finds the part of a move during which a box is inside a convex shape, one half-plane at a time.
class Clipper {
public:
    // The box is `depth` inside a half-plane now, and its move adds `gain` to that. With `holds_boundary`, a depth of 0
    // counts as inside, as it does for the left and top sides of a tile.
    void clip(std::int64_t depth, std::int64_t gain, bool holds_boundary = false) {
        starts_inside_ &= depth > 0;
        if (gain == 0) {
            misses_ |= depth < (holds_boundary ? 0 : 1);
        } else if (gain > 0) {
            misses_ |= depth + gain <= 0;
            if (depth < 0 && !misses_) enter_ = std::max(enter_, fraction(-depth, gain));
        } else {
            misses_ |= depth <= 0;
            // Rounding up keeps a piece that has no thickness from being missed.
            if (depth + gain < 0 && !misses_) leave_ = std::min(leave_, fraction(depth, -gain) + 2);
        }
    }

    std::optional<std::int64_t> entry() const {
        return misses_ || starts_inside_ || enter_ > leave_ ? std::nullopt : std::optional(enter_);
    }

private:
    static std::int64_t fraction(std::int64_t part, std::int64_t whole) {
        for (; whole > INT64_MAX / whole_move; whole >>= 4) part >>= 4;
        return part * whole_move / whole;
    }

    std::int64_t enter_ = 0;
    std::int64_t leave_ = whole_move;
    bool misses_ = false;
    bool starts_inside_ = true;
};

// `y` is that of the box's side which faces the edge.
void clip_to_edge(Clipper& clipper, const Edge& edge, Span columns, std::int64_t y, std::int64_t move_x,
                  std::int64_t move_y, bool holds_boundary) {
    clipper.clip(y - std::min(edge.at_left, edge.at_right), move_y, holds_boundary);
    const std::int64_t run = edge.right - edge.left, drop = edge.at_right - edge.at_left;
    if (run == 0 || drop == 0) return;
    const std::int64_t x = drop < 0 ? columns.high : columns.low;
    clipper.clip((y - edge.at_left) * run - (x - edge.left) * drop, move_y * run - move_x * drop);
}

}  // namespace

Fixed top_at(const Trapezoid& piece, Fixed x) { return unchecked(top_edge(piece).at(x.raw)); }
Fixed bottom_at(const Trapezoid& piece, Fixed x) { return unchecked(-bottom_edge(piece).at(x.raw)); }

std::optional<Span> down_within(const Trapezoid& piece, Span columns) {
    if (!overlaps(columns, {piece.left.raw, piece.right.raw})) return std::nullopt;
    return Span{top_edge(piece).highest_within(columns), -bottom_edge(piece).highest_within(columns)};
}

std::optional<Span> across_within(const Trapezoid& piece, Span rows) {
    if (!overlaps(rows,
                  {std::min(piece.top_left, piece.top_right).raw, std::max(piece.bottom_left, piece.bottom_right).raw}))
        return std::nullopt;
    Span columns{piece.left.raw, piece.right.raw};
    top_edge(piece).keep_above(rows.high, columns);
    bottom_edge(piece).keep_above(-rows.low, columns);
    return columns;
}

bool overlaps(const Trapezoid& piece, const Box& box) {
    const std::optional<Span> rows = down_within(piece, across(box));
    return rows && overlaps(*rows, down(box));
}

std::optional<std::int64_t> time_of_impact(const Box& box, Vec2 move, const Trapezoid& piece) {
    const bool is_ray = box.width == 0;
    const Span columns = across(box), rows = down(box);
    // Most pieces are well to one side of the move, which is quick to see from their bounding boxes.
    const std::int64_t left = piece.left.raw - columns.high, right = piece.right.raw - columns.low,
                       top = std::min(piece.top_left, piece.top_right).raw - rows.high,
                       bottom = std::max(piece.bottom_left, piece.bottom_right).raw - rows.low;
    const std::int64_t x = move.x.raw, y = move.y.raw;
    if (left > std::max<std::int64_t>(x, 0) || right < std::min<std::int64_t>(x, 0) ||
        top > std::max<std::int64_t>(y, 0) || bottom < std::min<std::int64_t>(y, 0) ||
        (x > 0 ? top : bottom) * x > (y > 0 ? right : left) * y ||
        (x > 0 ? bottom : top) * x < (y > 0 ? left : right) * y)
        return std::nullopt;
    Clipper clipper;
    clipper.clip(columns.high - piece.left.raw, move.x.raw, is_ray);
    clipper.clip(piece.right.raw - columns.low, -move.x.raw);
    clip_to_edge(clipper, top_edge(piece), columns, rows.high, move.x.raw, move.y.raw, is_ray);
    clip_to_edge(clipper, bottom_edge(piece), columns, -rows.low, move.x.raw, -move.y.raw, false);
    return clipper.entry();
}

Fixed rise_of(const Trapezoid& piece, Fixed at_left, Fixed at_right) {
    constexpr Fixed least_height = 0.0625;
    return abs(at_left - at_right) < least_height ? Fixed() : (at_left - at_right) / (piece.right - piece.left);
}

std::optional<Vec2> slanted_normal(const Trapezoid& piece, const Box& box, Fixed margin) {
    for (const int side : {1, -1}) {
        const Edge edge = side > 0 ? top_edge(piece) : bottom_edge(piece);
        const std::int64_t run = edge.right - edge.left, drop = edge.at_right - edge.at_left;
        const std::int64_t x = drop < 0 ? box.right().raw : box.x.raw, y = side > 0 ? box.bottom().raw : -box.y.raw;
        if (run == 0 || drop == 0 || x < edge.left - margin.raw || x > edge.right + margin.raw) continue;
        const std::int64_t depth = (y - edge.at_left) * run - (x - edge.left) * drop;
        if (std::abs(depth) > margin.raw * (run + std::abs(drop))) continue;
        return with_length({unchecked(drop), unchecked(-run * side)}, 1);
    }
    return std::nullopt;
}

}  // namespace bestiary::sim
