#include "sim/collision/ground.h"

#include <algorithm>

#include "sim/collision/geometry.h"

namespace bestiary::sim {
namespace {

bool is_slope(Collision tile) { return tile == Collision::slope_up || tile == Collision::slope_down; }
bool is_hard(Collision tile) { return tile == Collision::solid || is_slope(tile); }

bool shares_columns(const Box& a, const Box& b) { return a.x < b.right() && b.x < a.right(); }

}  // namespace

inline int Ground::top_of(Collision tile, int column, int row, int left, int right) const {
    const int sunk = tile == Collision::slope_up     ? (column + 1) * side_ - right
                     : tile == Collision::slope_down ? left - column * side_
                                                     : 0;
    return row * side_ + std::max(sunk, 0);
}

Fixed Ground::before_decks(const Box& box, Fixed move) const {
    for (const SolidBody& deck : decks) {
        if (deck.is_thin || deck.box.y >= box.bottom() || box.y >= deck.box.bottom()) continue;
        if (move > 0 && deck.box.x >= box.right()) move = std::min(move, deck.box.x - box.right());
        if (move < 0 && deck.box.right() <= box.x) move = std::max(move, deck.box.right() - box.x);
    }
    return move;
}

// The leading edge stays within `column`.
inline Vec2 Ground::walk_in_column(const Box& box, int column, int move, bool enters) const {
    const Edges e = edges_of(box);
    const Collision uphill = move > 0 ? Collision::slope_up : Collision::slope_down;
    int lift = 0;
    for (int row = line(e.top), last = line(e.bottom - 1); row <= last; ++row) {
        const Collision tile = at(column, row);
        if (!is_hard(tile)) continue;
        if (tile == uphill && e.bottom <= top_of(tile, column, row, e.left, e.right)) {
            lift = std::max(e.bottom - top_of(tile, column, row, e.left + move, e.right + move), 0);
        } else if (enters) {
            return {};
        }
    }
    if (lift == 0) return {unchecked(move), 0};
    const int lacks = lift - headroom(box.moved({unchecked(move), 0}), unchecked(lift)).raw;
    return {unchecked(move > 0 ? move - lacks : move + lacks), unchecked(lacks - lift)};
}

// A column at a time, so that a slope delivers the box exactly onto the floor at its top.
Vec2 Ground::walk(const Box& box, Fixed move) const {
    const bool is_right = move > 0;
    const Fixed room = is_right ? width() - box.right() : box.x;
    int rest = std::min(abs(before_decks(box, move)), room).raw;
    Box now = box;
    while (rest > 0) {
        const int edge = is_right ? now.x.raw + now.width.raw : now.x.raw;
        const int column = line(is_right ? edge : edge - 1);
        const int ahead = is_right ? (column + 1) * side_ - edge : edge - column * side_;
        const int part = std::min(rest, ahead), wanted = is_right ? part : -part;
        const Vec2 moved = walk_in_column(now, column, wanted, ahead == side_);
        now.x.raw += moved.x.raw;
        now.y.raw += moved.y.raw;
        rest = moved.x.raw == wanted ? rest - part : 0;
    }
    return {unchecked(now.x.raw - box.x.raw), unchecked(now.y.raw - box.y.raw)};
}

Fixed Ground::headroom(const Box& box, Fixed most) const {
    for (const SolidBody& deck : decks) {
        if (!deck.is_thin && shares_columns(box, deck.box) && deck.box.bottom() <= box.y)
            most = std::min(most, box.y - deck.box.bottom());
    }
    const Edges e = edges_of(box);
    for (int row = line(e.top) - 1; (row + 1) * side_ > e.top - most.raw; --row) {
        for (int column = line(e.left), last = line(e.right - 1); column <= last; ++column) {
            if (is_hard(at(column, row))) return unchecked(e.top - (row + 1) * side_);
        }
    }
    return most;
}

std::optional<Support> Ground::below(const Box& box, Fixed most, bool skips_thin) const {
    const Edges e = edges_of(box);
    std::optional<Support> best;
    const auto consider = [&](int top, Support support) {
        support.gap = unchecked(top - e.bottom);
        if (support.gap < 0 || support.gap > most || (support.is_thin && skips_thin)) return;
        if (best && best->gap == support.gap) {
            best->is_thin &= support.is_thin;
            best->is_slope |= support.is_slope;
        } else if (!best || support.gap < best->gap) {
            best = support;
        }
    };
    const int first = line(e.left), last = line(e.right - 1);
    const int lowest = std::min(line((box.bottom() + most).raw), grid_.height - 1);
    for (int row = std::max(line(e.bottom), 0); row <= lowest && !best; ++row) {
        for (int column = first; column <= last; ++column) {
            const Collision tile = at(column, row);
            if (tile == Collision::empty || tile == Collision::hazard) continue;
            if (tile == Collision::ladder && at(column, row - 1) == Collision::ladder) continue;
            consider(top_of(tile, column, row, e.left, e.right),
                     {.is_thin = !is_hard(tile), .is_slope = is_slope(tile)});
        }
    }
    if (is_closed_) consider(height().raw, {});
    for (const SolidBody& deck : decks) {
        if (shares_columns(box, deck.box)) consider(deck.box.y.raw, {.is_thin = deck.is_thin, .deck = &deck});
    }
    return best;
}

bool Ground::look_for_open(const Edges& e) const {
    const int first = line(e.left), last = line(e.right - 1), highest = line(e.top), lowest = line(e.bottom - 1);
    if (first < 0 || highest < 0 || last >= grid_.width - 1 || lowest >= grid_.height - 1) return false;
    for (int row = highest; row <= lowest; ++row) {
        const std::uint16_t* const cells = cells_ + static_cast<std::size_t>(row) * grid_.width;
        for (int column = first; column <= last; ++column) {
            if (collisions_[cells[column]] != Collision::empty) return false;
        }
    }
    open_ = {first * side_, highest * side_, (last + 1) * side_, (lowest + 1) * side_};
    return true;
}

bool Ground::is_clear(const Box& box) const {
    const Edges e = edges_of(box);
    for (int row = line(e.top); row <= line(e.bottom - 1); ++row) {
        for (int column = line(e.left); column <= line(e.right - 1); ++column) {
            const Collision tile = at(column, row);
            if (is_hard(tile) && e.bottom > top_of(tile, column, row, e.left, e.right)) return false;
        }
    }
    return box.right() <= width();
}

// Spikes and the surface of lava fill only the lower half of their tile.
bool Ground::hurts(const Box& box) const {
    const Edges e = edges_of(box);
    const int first = line(e.left), last = line(e.right - 1);
    for (int row = line(e.top), lowest = line(e.bottom - 1); row <= lowest; ++row) {
        for (int column = first; column <= last; ++column) {
            if (at(column, row) != Collision::hazard) continue;
            const Collision above = at(column, row - 1);
            if (e.bottom > row * side_ + side_ / 2 || above == Collision::hazard || above == Collision::solid)
                return true;
        }
    }
    return false;
}

std::optional<int> Ground::ladder_row(const Box& box) const {
    const Edges e = edges_of(box);
    const int column = line_at(box.centre().x);
    for (int row = line(e.bottom - 1); row >= line(e.top); --row) {
        if (at(column, row) == Collision::ladder) return row;
    }
    return std::nullopt;
}

}  // namespace bestiary::sim
