// The part of CollisionMap that platformers use: floors, slopes, one-way platforms, ladders and hazards.
#include "sim/collision/collision_map.h"

#include <algorithm>

#include "sim/collision/geometry.h"

namespace bestiary::sim {
namespace {

bool shares_columns(const Box& a, const Box& b) { return a.x < b.right() && b.x < a.right(); }

constexpr unsigned bit_for(Collision collision) { return 1U << static_cast<unsigned>(collision); }

}  // namespace

Fixed CollisionMap::sweep_against_platforms(const Box& box, Fixed move) const {
    for (const SolidBody& platform : platforms) {
        if (platform.is_one_way || platform.box.y >= box.bottom() || box.y >= platform.box.bottom()) continue;
        if (move > 0 && platform.box.x >= box.right()) move = std::min(move, platform.box.x - box.right());
        if (move < 0 && platform.box.right() <= box.x) move = std::max(move, platform.box.right() - box.x);
    }
    return move;
}

Fixed CollisionMap::sweep_against_tiles(const Box& box, Fixed move) const {
    const Edges e = edges_of(box);
    const int side = tile_size().raw, highest = line_at_raw(e.top), lowest = line_at_raw(e.bottom - 1);
    const auto is_solid = [&](int column) {
        for (int row = highest; row <= lowest; ++row) {
            if (collision_at(column, row) == Collision::solid) return true;
        }
        return false;
    };
    if (move > 0) {
        const int end = e.right + std::clamp<Fixed>(width() - box.right(), 0, move).raw;
        for (int column = line_at_raw(e.right - 1) + 1; column * side < end; ++column) {
            if (is_solid(column)) return unchecked(column * side - e.right);
        }
        return unchecked(end - e.right);
    }
    const int end = e.left - std::clamp<Fixed>(box.x, 0, -move).raw;
    for (int column = line_at_raw(e.left) - 1; (column + 1) * side > end; --column) {
        if (is_solid(column)) return unchecked((column + 1) * side - e.left);
    }
    return unchecked(end - e.left);
}

// A one-way piece is met only where it leads upward from the box's feet, so that a body walks up a one-way slope.
CollisionMap::Contact CollisionMap::first_contact(const Box& box, Fixed move, Stride stride) const {
    Contact contact{sweep_against_tiles(box, sweep_against_platforms(box, move))};
    if (!meets_shapes_) return contact;
    const int direction = move > 0 ? 1 : -1;
    const Fixed front = move > 0 ? box.right() : box.x;
    each_piece(swept(box, {contact.fits, 0}), [&](const Trapezoid& piece) {
        const std::optional<Span> columns = across_within(piece, down(box));
        if (!columns || (piece.collision != Collision::solid && piece.collision != Collision::one_way)) return;
        const Fixed room = (unchecked(move > 0 ? columns->low : columns->high) - front) * direction;
        if (room < 0 || room > abs(contact.fits)) return;
        const Fixed x = front + room * direction, lip = box.bottom() - top_at(piece, x);
        const Fixed climb = (piece.top_left - piece.top_right) * direction,
                    dip = (piece.bottom_right - piece.bottom_left) * direction;
        const bool is_gentle = abs(top_rise_of(piece)) <= stride.max_rise;
        const bool is_floor = piece.left < piece.right && climb > 0 && is_gentle && lip <= seam_tolerance;
        if (piece.collision == Collision::one_way && !is_floor && !(is_gentle && lip <= stride.step_up)) return;
        const bool is_ceiling = piece.collision == Collision::solid && piece.left < piece.right && dip > 0 &&
                                abs(bottom_rise_of(piece)) <= 1 && bottom_at(piece, x) - box.y <= seam_tolerance;
        if (room < abs(contact.fits)) contact = {room * direction};
        if (is_floor || (is_ceiling && !contact.slope)) contact = {contact.fits, piece, !is_floor};
    });
    return contact;
}

// Moves the box along the piece that it touches, up to that piece's end, so that a slope delivers it exactly onto the
// floor at its top. The box goes up or down first, then sideways, and then back onto the slope.
Vec2 CollisionMap::follow_slope(const Box& box, Fixed move, const Contact& contact, Fixed max_rise) const {
    const Trapezoid& piece = *contact.slope;
    const Fixed front = move > 0 ? box.right() : box.x,
                part = std::clamp(front + move, piece.left, piece.right) - front;
    if (contact.is_ceiling) {
        const Fixed wanted = bottom_at(piece, front + part) - box.y;
        const std::optional<Support> floor = floor_below(box, wanted);
        const Fixed drop = floor ? floor->gap : wanted;
        return {first_contact(box.moved({0, drop}), part, {max_rise}).fits, drop};
    }
    const Fixed lift = headroom(box, box.bottom() - top_at(piece, front + part));
    const Fixed ahead = first_contact(box.moved({0, -lift}), part, {max_rise}).fits;
    const std::optional<Support> floor = floor_below(box.moved({ahead, -lift}), lift);
    if (floor && abs(floor->rise) > max_rise) return {};
    return {ahead, floor ? floor->gap - lift : Fixed()};
}

// Returns the move that puts the box on the step that it touches, or a zero move. The side of a step may slant, so it
// tries further and further ahead for a place to stand.
Vec2 CollisionMap::take_step(const Box& box, Fixed direction, Stride stride) const {
    constexpr int tries = 4;
    const Fixed lift = headroom(box, stride.step_up);
    const Box raised = box.moved({0, -lift});
    for (int index = 0; index <= tries && lift > 0; ++index) {
        const Fixed ahead = (stride.step_up * index / tries + epsilon) * direction;
        if (first_contact(raised, ahead, {stride.max_rise}).fits != ahead) break;
        const std::optional<Support> floor = floor_below(raised.moved({ahead, 0}), lift);
        if (floor && abs(floor->rise) <= stride.max_rise) return {ahead, floor->gap - lift};
    }
    return {};
}

Vec2 CollisionMap::sweep_along_floor(const Box& box, Fixed move, Stride stride) const {
    Vec2 moved;
    // In a wedge between a slope and a ceiling each round gets less far, so the rounds are limited.
    for (int rounds = 16 + 4 * abs(move).floor(); rounds > 0 && abs(moved.x) < abs(move); --rounds) {
        const Contact contact = first_contact(box.moved(moved), move - moved.x, stride);
        moved.x += contact.fits;
        if (moved.x == move) break;
        Vec2 onward = contact.slope ? follow_slope(box.moved(moved), move - moved.x, contact, stride.max_rise) : Vec2{};
        if (onward.x == 0 && stride.step_up > 0) onward = take_step(box.moved(moved), move > 0 ? 1 : -1, stride);
        if (onward.x == 0) break;
        moved += onward;
    }
    return moved;
}

Fixed CollisionMap::headroom(const Box& box, Fixed limit) const {
    for (const SolidBody& platform : platforms) {
        if (!platform.is_one_way && shares_columns(box, platform.box) && platform.box.bottom() <= box.y)
            limit = std::min(limit, box.y - platform.box.bottom());
    }
    const Edges e = edges_of(box);
    for (int row = line_at_raw(e.top) - 1; (row + 1) * tile_size().raw > e.top - limit.raw; --row) {
        for (int column = line_at_raw(e.left), last = line_at_raw(e.right - 1); column <= last; ++column) {
            if (collision_at(column, row) == Collision::solid) limit = unchecked(e.top - (row + 1) * tile_size().raw);
        }
    }
    if (!meets_shapes_) return limit;
    each_piece({box.x, box.y - limit, box.width, limit}, [&](const Trapezoid& piece) {
        const std::optional<Span> rows = down_within(piece, across(box));
        if (piece.collision == Collision::solid && rows && rows->high <= e.top)
            limit = std::min(limit, unchecked(e.top - rows->high));
    });
    return limit;
}

std::optional<Support> CollisionMap::floor_below(const Box& box, Fixed limit, bool skips_one_way) const {
    const Edges e = edges_of(box);
    std::optional<Support> best;
    const auto consider = [&](std::int64_t top, Support support) {
        support.gap = unchecked(top - e.bottom);
        if (support.gap < 0 || support.gap > limit || (support.is_one_way && skips_one_way)) return;
        if (best && best->gap == support.gap) {
            best->is_one_way &= support.is_one_way;
            if (abs(support.rise) < abs(best->rise)) best->rise = support.rise;
        } else if (!best || support.gap < best->gap) {
            best = support;
        }
    };
    const auto consider_piece = [&](const Trapezoid& piece) {
        const std::optional<Span> rows = down_within(piece, across(box));
        if (!rows || (piece.collision != Collision::solid && piece.collision != Collision::one_way)) return;
        const Fixed rise = top_rise_of(piece);
        const bool is_on_peak = rise > 0 ? box.right() > piece.right : box.x < piece.left;
        consider(rows->low, {.is_one_way = piece.collision == Collision::one_way, .rise = is_on_peak ? Fixed() : rise});
    };
    const int first = line_at_raw(e.left), last = line_at_raw(e.right - 1);
    const int lowest = std::min(line_at_raw((box.bottom() + limit).raw), size_in_tiles_.height - 1);
    // A piece with no thickness can lie along the bottom edge of the tile above the feet.
    for (int row = std::max(line_at_raw(e.bottom - (meets_shapes_ ? 1 : 0)), 0); row <= lowest; ++row) {
        const std::int64_t top = row * tile_size_;
        if (best && top - e.bottom > best->gap.raw) break;
        for (int column = first; column <= last; ++column) {
            const Collision tile = collision_at(column, row);
            if (tile == Collision::empty || tile == Collision::hazard) continue;
            if (tile == shaped) each_piece_of(column, row, consider_piece);
            const bool is_ladder_top = is_ladder(column, row) && !is_ladder(column, row - 1);
            if (tile == Collision::solid || tile == Collision::one_way || is_ladder_top)
                consider(top, {.is_one_way = tile != Collision::solid});
        }
    }
    if (has_bottom_) consider(height().raw, {});
    for (const SolidBody& platform : platforms) {
        if (shares_columns(box, platform.box))
            consider(platform.box.y.raw, {.is_one_way = platform.is_one_way, .platform = &platform});
    }
    return best;
}

bool CollisionMap::can_stand_on(const Box& box, const Support& floor, Fixed max_rise) const {
    if (abs(floor.rise) <= max_rise) return true;
    constexpr Fixed least_slide = 0.25;
    const Fixed downhill = floor.rise > 0 ? -least_slide : least_slide;
    return first_contact(box.moved({0, floor.gap}), downhill, {max_rise}).fits != downhill;
}

bool CollisionMap::is_level_walk(const Box& box, Fixed move) const {
    const Span from = across(box), rows = down(box), to{from.low + move.raw, from.high + move.raw};
    const Span all{std::min(from.low, to.low), std::max(from.high, to.high)};
    if (meets_shapes_ || !platforms.empty() || all.low < 0 || all.high > width().raw || rows.low < 0 ||
        rows.high >= height().raw || line_at_raw(rows.high) * tile_size_ != rows.high)
        return false;
    return tiles_in(all, rows) == bit_for(Collision::empty) &&
           (tiles_in(to, {rows.high, rows.high + 1}) & (bit_for(Collision::solid) | bit_for(Collision::one_way))) != 0;
}

bool CollisionMap::find_open_block(const Edges& e) const {
    const int first = line_at_raw(e.left), last = line_at_raw(e.right - 1), highest = line_at_raw(e.top),
              lowest = line_at_raw(e.bottom - 1);
    if (first < 0 || highest < 0 || last >= size_in_tiles_.width - 1 || lowest >= size_in_tiles_.height - 1)
        return false;
    if (tiles_in({e.left, e.right}, {e.top, e.bottom}) != bit_for(Collision::empty)) return false;
    open_ = {first * tile_size().raw, highest * tile_size().raw, (last + 1) * tile_size().raw,
             (lowest + 1) * tile_size().raw};
    return true;
}

bool CollisionMap::is_clear_of_ground(const Box& box) const {
    const Edges e = edges_of(box);
    for (int row = line_at_raw(e.top); row <= line_at_raw(e.bottom - 1); ++row) {
        for (int column = line_at_raw(e.left); column <= line_at_raw(e.right - 1); ++column) {
            if (collision_at(column, row) == Collision::solid) return false;
        }
    }
    return box.right() <= width() && (!meets_shapes_ || is_clear_of_walls(box));
}

// A hazard with no shape, such as spikes or the surface of lava, fills only the lower half of its tile. It fills all of
// it if the tile above is solid or another hazard.
bool CollisionMap::touches_hazard(const Box& box) const {
    if ((tiles_in(across(box), down(box)) & (bit_for(Collision::hazard) | bit_for(shaped))) == 0) return false;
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
    bool touches = false;
    each_piece(box, [&](const Trapezoid& piece) {
        touches = touches || (piece.collision == Collision::hazard && overlaps(piece, box));
    });
    return touches;
}

// A body climbs in the middle of a tile, so a piece of ladder anywhere in a tile makes all of it a ladder.
bool CollisionMap::is_ladder(int column, int row) const {
    const Collision tile = collision_at(column, row);
    bool found = tile == Collision::ladder;
    const auto look_at = [&](const Trapezoid& piece) { found = found || piece.collision == Collision::ladder; };
    if (tile == shaped) each_piece_of(column, row, look_at);
    return found;
}

std::optional<int> CollisionMap::ladder_row(const Box& box) const {
    const Edges e = edges_of(box);
    const int column = line_at(box.centre().x);
    for (int row = line_at_raw(e.bottom - 1); row >= line_at_raw(e.top); --row) {
        if (is_ladder(column, row)) return row;
    }
    return std::nullopt;
}

}  // namespace bestiary::sim
