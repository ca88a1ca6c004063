#include "sim/collision/collision_map.h"

#include <algorithm>
#include <array>
#include <cstdlib>

namespace bestiary::sim {

bool CollisionMap::any_wall(bool horizontal, int line, Span sideways) const {
    const int last =
        std::min(line_at_raw(sideways.high - 1), horizontal ? size_in_tiles_.height : size_in_tiles_.width);
    for (int other = std::max(line_at_raw(sideways.low), 0); other <= last; ++other) {
        if (horizontal ? is_wall(line, other) : is_wall(other, line)) return true;
    }
    return false;
}

// Only the tiles that the box newly enters can stop it, so it slides over the seams between tiles and can walk out of a
// wall.
Fixed CollisionMap::sweep_tiles(bool horizontal, Span along, Span sideways, Fixed move) const {
    if (move > 0) {
        const std::int64_t edge = std::int64_t{horizontal ? size_.width : size_.height} * Fixed::one;
        const std::int64_t end = std::min(along.high + move.raw, std::max(edge, along.high));
        for (int line = line_at_raw(along.high - 1) + 1; line * tile_size_ < end; ++line) {
            if (any_wall(horizontal, line, sideways)) return Fixed::from_raw(line * tile_size_ - along.high);
        }
        return Fixed::from_raw(end - along.high);
    }
    const std::int64_t end = std::max(along.low + move.raw, std::min<std::int64_t>(0, along.low));
    for (int line = line_at_raw(along.low) - 1; (line + 1) * tile_size_ > end; --line) {
        if (any_wall(horizontal, line, sideways)) return Fixed::from_raw((line + 1) * tile_size_ - along.low);
    }
    return Fixed::from_raw(end - along.low);
}

Fixed CollisionMap::sweep(bool horizontal, Span along, Span sideways, Fixed move) const {
    std::int64_t fits = sweep_tiles(horizontal, along, sideways, move).raw;
    if (fits == 0 || !meets_solids_) return Fixed::from_raw(fits);
    const auto box_of = [](Span x, Span y) {
        return Box{Fixed::from_raw(x.low), Fixed::from_raw(y.low), Fixed::from_raw(x.high - x.low),
                   Fixed::from_raw(y.high - y.low)};
    };
    const Span swept_span{along.low + std::min<std::int64_t>(fits, 0), along.high + std::max<std::int64_t>(fits, 0)};
    each_solid(horizontal ? box_of(swept_span, sideways) : box_of(sideways, swept_span), [&](Slot, const Box& body) {
        const Span ahead = horizontal ? across(body) : down(body), beside = horizontal ? down(body) : across(body);
        if (beside.low >= sideways.high || sideways.low >= beside.high) return;
        if (move > 0 && ahead.low >= along.high) fits = std::min(fits, ahead.low - along.high);
        if (move < 0 && ahead.high <= along.low) fits = std::max(fits, ahead.high - along.low);
    });
    return Fixed::from_raw(fits);
}

Fixed CollisionMap::sweep_x(const Box& box, Fixed move) const { return sweep(true, across(box), down(box), move); }
Fixed CollisionMap::sweep_y(const Box& box, Fixed move) const { return sweep(false, down(box), across(box), move); }

Fixed CollisionMap::corner_slip(const Box& box, bool horizontal, Fixed move) const {
    const Span along = horizontal ? across(box) : down(box), sideways = horizontal ? down(box) : across(box);
    const Fixed limit = (horizontal ? box.height : box.width) / 2;
    const std::int64_t forward = (line_at_raw(sideways.low) + 1) * tile_size_ - sideways.low;
    const std::int64_t backward = sideways.high - line_at_raw(sideways.high - 1) * tile_size_;
    std::int64_t best = 0;
    for (const int sign : {1, -1}) {
        for (std::int64_t size = sign > 0 ? forward : backward; size <= limit.raw; size += tile_size_) {
            if (best != 0 && size >= best) break;
            const Fixed shift = Fixed::from_raw(sign * size);
            if (sweep(!horizontal, sideways, along, shift) != shift) break;
            if (sweep(horizontal, along, {sideways.low + shift.raw, sideways.high + shift.raw}, move) == 0) continue;
            best = shift.raw;
            break;
        }
    }
    return Fixed::from_raw(best);
}

bool CollisionMap::is_clear_of_walls(const Box& box) const {
    const int last = std::min(line_at_raw(across(box).high - 1), size_in_tiles_.width);
    for (int column = std::max(line_at_raw(box.x.raw), 0); column <= last; ++column) {
        if (any_wall(true, column, down(box))) return false;
    }
    return true;
}

// Tests one row of tiles at a time. In each row, the box covers the columns from where it enters that row to where it
// leaves it.
bool CollisionMap::is_clear_path(const Box& box, Vec2 move, CreatureId except) const {
    const Box all = swept(box, move);
    const int last = std::min(line_at_raw(down(all).high - 1), size_in_tiles_.height - 1);
    for (int row = std::max(line_at_raw(all.y.raw), 0); row <= last; ++row) {
        Span columns = across(all);
        if (move.y != 0) {
            const auto shift_at = [&](std::int64_t dropped) {
                return std::clamp<std::int64_t>(dropped, std::min(move.y.raw, 0), std::max(move.y.raw, 0)) *
                       move.x.raw / move.y.raw;
            };
            const auto [first, limit] = std::minmax(
                {shift_at(row * tile_size_ - down(box).high), shift_at((row + 1) * tile_size_ - down(box).low)});
            columns = {across(box).low + first, across(box).high + limit};
        }
        if (any_wall(false, row, columns)) return false;
    }
    bool clear = true;
    each_solid(all, [&](Slot slot, const Box& body) {
        clear = clear && (!is_obstacle(sim_, slot) || sim_.creatures.id(slot) == except || overlaps(box, body) ||
                          !time_of_impact(box, move, body));
    });
    return clear;
}

bool CollisionMap::is_free(const Box& box) const {
    bool empty = box.x >= 0 && box.y >= 0 && box.right() <= size_.width && box.bottom() <= size_.height &&
                 is_clear_of_walls(box);
    each_solid(box, [&](Slot, const Box& other) { empty = empty && !overlaps(box, other); });
    return empty;
}

// Walks the tiles along the ray, as in a DDA. A ray cannot pass between two walls that meet at a corner.
std::optional<std::int64_t> CollisionMap::cast_ray_at_tiles(Vec2 from, Vec2 to) const {
    const std::int64_t run = std::abs(std::int64_t{to.x.raw} - from.x.raw);
    const std::int64_t rise = std::abs(std::int64_t{to.y.raw} - from.y.raw);
    const Point step{to.x < from.x ? -1 : 1, to.y < from.y ? -1 : 1};
    const Point last{line_at_raw(to.x.raw), line_at_raw(to.y.raw)};
    Point at{line_at_raw(from.x.raw), line_at_raw(from.y.raw)};
    const auto to_column = [&] { return std::abs((at.x + (step.x > 0 ? 1 : 0)) * tile_size_ - from.x.raw); };
    const auto to_row = [&] { return std::abs((at.y + (step.y > 0 ? 1 : 0)) * tile_size_ - from.y.raw); };
    // This is negative if the ray meets the next column before the next row. Both fractions are multiplied out, to
    // avoid a division.
    std::int64_t lead = to_column() * rise - to_row() * run;
    const std::int64_t per_column = tile_size_ * rise, per_row = tile_size_ * run;
    while (at != last) {
        if (lead == 0) [[unlikely]] {
            // The ray meets a corner. It may end there, or else it slips through to the tile diagonally ahead.
            if (at.y == last.y) {
                lead = -1;
            } else if (at.x != last.x && !(is_wall(at.x + step.x, at.y) && is_wall(at.x, at.y + step.y))) {
                at.x += step.x;
                lead = per_column;
            }
        }
        // Branchless: the order of the steps is unpredictable.
        const int goes_across = lead < 0 ? 1 : 0;
        const Point next{at.x + goes_across * step.x, at.y + (1 - goes_across) * step.y};
        if (is_wall(next.x, next.y))
            return goes_across != 0 ? to_column() * whole_move / run : to_row() * whole_move / rise;
        lead += goes_across * (per_column + per_row) - per_row;
        at = next;
    }
    return std::nullopt;
}

bool CollisionMap::in_sight(Vec2 from, Vec2 to) const {
    bool clear = !cast_ray_at_tiles(from, to);
    if (!meets_solids_) return clear;
    each_solid(swept({from.x, from.y}, to - from), [&](Slot, const Box& body) {
        clear =
            clear && (contains(body, from) || contains(body, to) || !time_of_impact({from.x, from.y}, to - from, body));
    });
    return clear;
}

std::optional<std::int64_t> CollisionMap::cast_ray(Vec2 from, Vec2 to) const {
    std::optional<std::int64_t> first = cast_ray_at_tiles(from, to);
    each_solid(swept({from.x, from.y}, to - from), [&](Slot, const Box& body) {
        const std::optional<std::int64_t> fraction = time_of_impact({from.x, from.y}, to - from, body);
        if (fraction && !contains(body, from) && (!first || *fraction < *first)) first = fraction;
    });
    return first;
}

Vec2 CollisionMap::keep_inside(const Box& body, Vec2 position) const {
    const auto within = [](Fixed value, Fixed first, Fixed limit) {
        return first <= limit ? std::clamp(value, first, limit) : (first + limit) / 2;
    };
    return {within(position.x, -body.x, Fixed(size_.width) - body.right()),
            within(position.y, -body.y, Fixed(size_.height) - body.bottom())};
}

Vec2 CollisionMap::escape_from_walls(const Box& box) const {
    if (is_clear_of_walls(box)) return {};
    // The shortest escape leaves an edge of the box on a tile boundary, so only those moves are tried.
    constexpr int borders = 4;
    const auto shifts = [&](Span span) {
        std::array<Fixed, 2 * borders + 1> found{};
        for (int i = 0; i < borders; ++i) {
            found[2 * i + 1] = Fixed::from_raw((line_at_raw(span.low) + 1 + i) * tile_size_ - span.low);
            found[2 * i + 2] = Fixed::from_raw((line_at_raw(span.high - 1) - i) * tile_size_ - span.high);
        }
        return found;
    };
    std::optional<Vec2> best;
    for (const Fixed x : shifts(across(box))) {
        for (const Fixed y : shifts(down(box))) {
            const Vec2 move{x, y};
            if (best && length(move) >= length(*best)) continue;
            if (keep_inside(box, move) == move && is_clear_of_walls(box.moved(move))) best = move;
        }
    }
    return best.value_or(Vec2{});
}

}  // namespace bestiary::sim
