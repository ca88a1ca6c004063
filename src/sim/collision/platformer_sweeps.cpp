// The part of CollisionMap that platformers use: floors, slopes, one-way platforms, ladders and hazards.
#include "sim/collision/collision_map.h"

#include <algorithm>

#include "sim/collision/geometry.h"

namespace bestiary::sim {
namespace {

bool is_slope(Collision tile) { return tile == Collision::slope_up || tile == Collision::slope_down; }
bool is_hard(Collision tile) { return tile == Collision::solid || is_slope(tile); }

bool shares_columns(const Box& a, const Box& b) { return a.x < b.right() && b.x < a.right(); }

}  // namespace

inline int CollisionMap::top_of(Collision tile, int column, int row, int left, int right) const {
    const int sunk = tile == Collision::slope_up     ? (column + 1) * tile_size().raw - right
                     : tile == Collision::slope_down ? left - column * tile_size().raw
                                                     : 0;
    return row * tile_size().raw + std::max(sunk, 0);
}

Fixed CollisionMap::sweep_against_platforms(const Box& box, Fixed move) const {
    for (const SolidBody& platform : platforms) {
        if (platform.is_one_way || platform.box.y >= box.bottom() || box.y >= platform.box.bottom()) continue;
        if (move > 0 && platform.box.x >= box.right()) move = std::min(move, platform.box.x - box.right());
        if (move < 0 && platform.box.right() <= box.x) move = std::max(move, platform.box.right() - box.x);
    }
    return move;
}

// Moves the box sideways while its leading edge stays within `column`, and returns the move with any lift from a slope.
// `move` is in the raw units of Fixed. `enters` says that the edge is just entering the column, which is the only time
// that its tiles can stop the box.
inline Vec2 CollisionMap::walk_in_column(const Box& box, int column, int move, bool enters) const {
    const Edges e = edges_of(box);
    const Collision uphill = move > 0 ? Collision::slope_up : Collision::slope_down;
    int lift = 0;
    for (int row = line_at_raw(e.top), last = line_at_raw(e.bottom - 1); row <= last; ++row) {
        const Collision tile = collision_at(column, row);
        if (!is_hard(tile)) continue;
        if (tile == uphill && e.bottom <= top_of(tile, column, row, e.left, e.right)) {
            lift = std::max(e.bottom - top_of(tile, column, row, e.left + move, e.right + move), 0);
        } else if (enters) {
            return {};
        }
    }
    if (lift == 0) return {unchecked(move), 0};
    const int missing_headroom = lift - headroom(box.moved({unchecked(move), 0}), unchecked(lift)).raw;
    return {unchecked(move > 0 ? move - missing_headroom : move + missing_headroom),
            unchecked(missing_headroom - lift)};
}

// The box moves one column at a time, so that a slope delivers it exactly onto the floor at its top.
Vec2 CollisionMap::sweep_along_floor(const Box& box, Fixed move) const {
    const bool is_right = move > 0;
    const Fixed room = is_right ? width() - box.right() : box.x;
    int rest = std::min(abs(sweep_against_platforms(box, move)), room).raw;
    Box now = box;
    while (rest > 0) {
        const int edge = is_right ? now.x.raw + now.width.raw : now.x.raw;
        const int column = line_at_raw(is_right ? edge : edge - 1);
        const int ahead = is_right ? (column + 1) * tile_size().raw - edge : edge - column * tile_size().raw;
        const int part = std::min(rest, ahead), wanted = is_right ? part : -part;
        const Vec2 moved = walk_in_column(now, column, wanted, ahead == tile_size().raw);
        now.x.raw += moved.x.raw;
        now.y.raw += moved.y.raw;
        rest = moved.x.raw == wanted ? rest - part : 0;
    }
    return {unchecked(now.x.raw - box.x.raw), unchecked(now.y.raw - box.y.raw)};
}

Fixed CollisionMap::headroom(const Box& box, Fixed limit) const {
    for (const SolidBody& platform : platforms) {
        if (!platform.is_one_way && shares_columns(box, platform.box) && platform.box.bottom() <= box.y)
            limit = std::min(limit, box.y - platform.box.bottom());
    }
    const Edges e = edges_of(box);
    for (int row = line_at_raw(e.top) - 1; (row + 1) * tile_size().raw > e.top - limit.raw; --row) {
        for (int column = line_at_raw(e.left), last = line_at_raw(e.right - 1); column <= last; ++column) {
            if (is_hard(collision_at(column, row))) return unchecked(e.top - (row + 1) * tile_size().raw);
        }
    }
    return limit;
}

std::optional<Support> CollisionMap::floor_below(const Box& box, Fixed limit, bool skips_one_way) const {
    const Edges e = edges_of(box);
    std::optional<Support> best;
    const auto consider = [&](int top, Support support) {
        support.gap = unchecked(top - e.bottom);
        if (support.gap < 0 || support.gap > limit || (support.is_one_way && skips_one_way)) return;
        if (best && best->gap == support.gap) {
            best->is_one_way &= support.is_one_way;
            best->is_slope |= support.is_slope;
        } else if (!best || support.gap < best->gap) {
            best = support;
        }
    };
    const int first = line_at_raw(e.left), last = line_at_raw(e.right - 1);
    const int lowest = std::min(line_at_raw((box.bottom() + limit).raw), size_in_tiles_.height - 1);
    for (int row = std::max(line_at_raw(e.bottom), 0); row <= lowest && !best; ++row) {
        for (int column = first; column <= last; ++column) {
            const Collision tile = collision_at(column, row);
            if (tile == Collision::empty || tile == Collision::hazard) continue;
            if (tile == Collision::ladder && collision_at(column, row - 1) == Collision::ladder) continue;
            consider(top_of(tile, column, row, e.left, e.right),
                     {.is_one_way = !is_hard(tile), .is_slope = is_slope(tile)});
        }
    }
    if (has_bottom_) consider(height().raw, {});
    for (const SolidBody& platform : platforms) {
        if (shares_columns(box, platform.box))
            consider(platform.box.y.raw, {.is_one_way = platform.is_one_way, .platform = &platform});
    }
    return best;
}

bool CollisionMap::find_open_block(const Edges& e) const {
    const int first = line_at_raw(e.left), last = line_at_raw(e.right - 1), highest = line_at_raw(e.top),
              lowest = line_at_raw(e.bottom - 1);
    if (first < 0 || highest < 0 || last >= size_in_tiles_.width - 1 || lowest >= size_in_tiles_.height - 1)
        return false;
    for (int row = highest; row <= lowest; ++row) {
        const std::uint16_t* const cells = cells_ + static_cast<std::size_t>(row) * size_in_tiles_.width;
        for (int column = first; column <= last; ++column) {
            if (collisions_[cells[column]] != Collision::empty) return false;
        }
    }
    open_ = {first * tile_size().raw, highest * tile_size().raw, (last + 1) * tile_size().raw,
             (lowest + 1) * tile_size().raw};
    return true;
}

bool CollisionMap::is_clear_of_ground(const Box& box) const {
    const Edges e = edges_of(box);
    for (int row = line_at_raw(e.top); row <= line_at_raw(e.bottom - 1); ++row) {
        for (int column = line_at_raw(e.left); column <= line_at_raw(e.right - 1); ++column) {
            const Collision tile = collision_at(column, row);
            if (is_hard(tile) && e.bottom > top_of(tile, column, row, e.left, e.right)) return false;
        }
    }
    return box.right() <= width();
}

// A hazard, such as spikes or the surface of lava, fills only the lower half of its tile. It fills all of it if the
// tile above is solid or another hazard.
bool CollisionMap::touches_hazard(const Box& box) const {
    const Edges e = edges_of(box);
    const int first = line_at_raw(e.left), last = line_at_raw(e.right - 1);
    for (int row = line_at_raw(e.top), lowest = line_at_raw(e.bottom - 1); row <= lowest; ++row) {
        for (int column = first; column <= last; ++column) {
            if (collision_at(column, row) != Collision::hazard) continue;
            const Collision above = collision_at(column, row - 1);
            if (e.bottom > row * tile_size().raw + tile_size().raw / 2 || above == Collision::hazard ||
                above == Collision::solid)
                return true;
        }
    }
    return false;
}

std::optional<int> CollisionMap::ladder_row(const Box& box) const {
    const Edges e = edges_of(box);
    const int column = line_at(box.centre().x);
    for (int row = line_at_raw(e.bottom - 1); row >= line_at_raw(e.top); --row) {
        if (collision_at(column, row) == Collision::ladder) return row;
    }
    return std::nullopt;
}

}  // namespace bestiary::sim
