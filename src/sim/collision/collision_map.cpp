#include "sim/collision/collision_map.h"

#include <algorithm>
#include <array>
#include <cstdlib>

namespace bestiary::sim {
namespace {

// Returns the extent along one axis of the part of a solid piece that is level with `sideways` on the other axis.
std::optional<Span> solid_extent(const Trapezoid& piece, bool horizontal, Span sideways) {
    if (piece.collision != Collision::solid) return std::nullopt;
    return horizontal ? across_within(piece, sideways) : down_within(piece, sideways);
}

// `met` has a bit for each Collision.
bool has_shaped(unsigned met) { return met >> static_cast<unsigned>(shaped) != 0; }

}  // namespace

// In each row, the box covers the columns from where it enters that row to where it leaves it.
template <typename Visit>
void CollisionMap::each_solid_piece_along(const Box& box, Vec2 move, Visit visit) const {
    if (!meets_shapes_) return;
    const auto visit_solid = [&](const Trapezoid& piece) {
        if (piece.collision == Collision::solid) visit(piece);
    };
    const Span columns = across(box), rows = down(box);
    const std::int64_t up = std::min(move.y.raw, 0), lowest = std::max(move.y.raw, 0);
    const int last_row = std::min(line_at_raw(rows.high + lowest), size_in_tiles_.height - 1);
    for (int row = std::max(line_at_raw(rows.low + up - 1), 0); row <= last_row; ++row) {
        std::int64_t from = 0, to = move.x.raw;
        if (move.y != 0) {
            from = std::clamp(row * tile_size_ - rows.high, up, lowest) * move.x.raw / move.y.raw;
            to = std::clamp((row + 1) * tile_size_ - rows.low, up, lowest) * move.x.raw / move.y.raw;
        }
        const int last = std::min(line_at_raw(columns.high + std::max(from, to) + 1), size_in_tiles_.width - 1);
        for (int column = std::max(line_at_raw(columns.low + std::min(from, to) - 2), 0); column <= last; ++column) {
            if (tile(column, row) == shaped) each_piece_of(column, row, visit_solid);
        }
    }
}

bool CollisionMap::has_solid_piece(int column, int row) const {
    if (column < 0 || row < 0 || column >= size_in_tiles_.width || row >= size_in_tiles_.height ||
        tile(column, row) != shaped)
        return false;
    const auto& shape = sim_.game->tile_shapes[cells_[static_cast<std::size_t>(row) * size_in_tiles_.width + column]];
    return std::any_of(shape.begin(), shape.end(),
                       [](const Trapezoid& piece) { return piece.collision == Collision::solid; });
}

// It has no early exit: most of these rectangles are small, and where a wall is found is unpredictable.
unsigned CollisionMap::tiles_in(Span columns, Span rows) const {
    const int first = std::max(line_at_raw(columns.low), 0),
              last = std::min(line_at_raw(columns.high - 1), size_in_tiles_.width - 1),
              lowest = std::min(line_at_raw(rows.high - 1), size_in_tiles_.height - 1);
    const int highest = std::max(line_at_raw(rows.low), 0);
    if (static_cast<unsigned>((last - first) | (lowest - highest)) <= 1)
        return bit_of(first, highest) | bit_of(last, highest) | bit_of(first, lowest) | bit_of(last, lowest);
    unsigned met = 0;
    for (int row = highest; row <= lowest; ++row) {
        for (int column = first; column <= last; ++column) met |= bit_of(column, row);
    }
    return met;
}

bool CollisionMap::any_wall(bool horizontal, int line, Span sideways) const {
    const auto [width, height] = size_in_tiles_;
    if (line < 0 || line >= (horizontal ? width : height)) return false;
    const std::uint16_t* const cells = cells_ + std::ptrdiff_t{line} * (horizontal ? 1 : width);
    const std::ptrdiff_t step = horizontal ? width : 1;
    const int last = std::min(line_at_raw(sideways.high - 1), (horizontal ? height : width) - 1);
    unsigned met = 0;
    for (int other = std::max(line_at_raw(sideways.low), 0); other <= last; ++other)
        met |= 1U << static_cast<unsigned>(collisions_[cells[other * step]]);
    return (met & wall_bits_) != 0;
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
    if (fits == 0 || !(meets_solids_ || meets_shapes_)) return Fixed::from_raw(fits);
    const auto box_of = [](Span x, Span y) {
        return Box{Fixed::from_raw(x.low), Fixed::from_raw(y.low), Fixed::from_raw(x.high - x.low),
                   Fixed::from_raw(y.high - y.low)};
    };
    const Span swept_span{along.low + std::min<std::int64_t>(fits, 0), along.high + std::max<std::int64_t>(fits, 0)};
    const Box region = horizontal ? box_of(swept_span, sideways) : box_of(sideways, swept_span);
    const auto stop_at = [&](Span ahead) {
        if (move > 0 && ahead.low >= along.high) fits = std::min(fits, ahead.low - along.high);
        if (move < 0 && ahead.high <= along.low) fits = std::max(fits, ahead.high - along.low);
    };
    each_piece(region, [&](const Trapezoid& piece) {
        if (const std::optional<Span> ahead = solid_extent(piece, horizontal, sideways)) stop_at(*ahead);
    });
    each_solid_where(
        region, [&](Slot, const Box& body) { return overlaps(horizontal ? down(body) : across(body), sideways); },
        [&](Slot, const Box& body) { stop_at(horizontal ? across(body) : down(body)); });
    return Fixed::from_raw(fits);
}

Fixed CollisionMap::sweep_x(const Box& box, Fixed move) const { return sweep(true, across(box), down(box), move); }
Fixed CollisionMap::sweep_y(const Box& box, Fixed move) const { return sweep(false, down(box), across(box), move); }

// A long move is tested a tile at a time, so that it looks only at what is near its line.
Vec2 CollisionMap::sweep_line(const Box& box, Vec2 move) const {
    std::int64_t first = whole_move;
    if (box.x >= 0 && box.x + move.x < 0) first = box.x.raw * whole_move / -move.x.raw;
    if (box.y >= 0 && box.y + move.y < 0) first = std::min(first, box.y.raw * whole_move / -move.y.raw);
    const std::int64_t parts = chebyshev_length(move).raw / tile_size_ + 1;
    for (std::int64_t part = 0; part < parts && whole_move * part / parts < first; ++part) {
        const Vec2 from = fraction_of(move, whole_move * part / parts),
                   to = fraction_of(move, whole_move * (part + 1) / parts);
        each_obstacle(grown(swept(box.moved(from), to - from), epsilon), [&](const Trapezoid& piece) {
            first = std::min(first, time_of_impact(box, move, piece).value_or(whole_move));
        });
    }
    // Rounding can put the end of the move just inside a slanted wall.
    const Vec2 moved = fraction_of(move, first);
    constexpr Fixed nudge = Fixed::from_raw(3);
    for (const Vec2 aside : {Vec2{}, Vec2{0, -nudge}, Vec2{0, nudge}, Vec2{-nudge, 0}, Vec2{nudge, 0}}) {
        if (is_clear_of_walls(box.moved(moved + aside))) return moved + aside;
    }
    return {};
}

Fixed CollisionMap::corner_slip(const Box& box, bool horizontal, Fixed move, bool rounds_solids) const {
    const Span along = horizontal ? across(box) : down(box), sideways = horizontal ? down(box) : across(box);
    const Fixed limit = (horizontal ? box.height : box.width) / 2;
    const std::int64_t forward = (line_at_raw(sideways.low) + 1) * tile_size_ - sideways.low;
    const std::int64_t backward = sideways.high - line_at_raw(sideways.high - 1) * tile_size_;
    std::int64_t best = 0;
    // Returns false if a larger shift in the same direction could still be the answer.
    const auto try_shift = [&](Fixed shift) {
        if (best != 0 && abs(shift).raw >= std::abs(best)) return true;
        if (sweep(!horizontal, sideways, along, shift) != shift) return true;
        if (sweep(horizontal, along, {sideways.low + shift.raw, sideways.high + shift.raw}, move) == 0) return false;
        best = shift.raw;
        return true;
    };
    const Fixed onward = move > 0 ? epsilon : -epsilon;
    const Box ahead = box.moved(horizontal ? Vec2{onward, 0} : Vec2{0, onward});
    if (rounds_solids) {
        each_solid(ahead, [&](Slot, const Box& body) {
            const Span solid = horizontal ? down(body) : across(body);
            for (const std::int64_t shift : {solid.high - sideways.low, solid.low - sideways.high}) {
                if (overlaps(ahead, body) && std::abs(shift) <= limit.raw) try_shift(Fixed::from_raw(shift));
            }
        });
    }
    for (const int sign : {1, -1}) {
        if (meets_shapes_) {
            if (const std::optional<Fixed> shift = escape_along(ahead, !horizontal, limit * sign)) try_shift(*shift);
        }
        std::int64_t size = sign > 0 ? forward : backward;
        while (size <= limit.raw && !try_shift(Fixed::from_raw(sign * size))) size += tile_size_;
    }
    return Fixed::from_raw(best);
}

bool CollisionMap::is_clear_of_walls(const Box& box) const {
    const unsigned met = tiles_in(across(box), down(box));
    if ((met & wall_bits_) != 0 || !has_shaped(met)) return (met & wall_bits_) == 0;
    bool clear = true;
    each_piece(box, [&](const Trapezoid& piece) {
        clear = clear && (piece.collision != Collision::solid || !overlaps(piece, box));
    });
    return clear;
}

// Tests one row of tiles at a time. In each row, the box covers the columns from where it enters that row to where it
// leaves it.
bool CollisionMap::is_clear_path(const Box& box, Vec2 move, CreatureId except) const {
    const Box all = swept(box, move);
    // A short move is seldom near both walls and shapes, and one look at the tiles round it rules out either.
    const Span xs = across(all), ys = down(all);
    const unsigned met = chebyshev_length(move).raw <= 3 * tile_size_
                             ? tiles_in({xs.low - 2, xs.high + 2}, {ys.low - 1, ys.high + 1})
                             : ~0U;
    const int last = (met & wall_bits_) == 0 ? -1 : std::min(line_at_raw(ys.high - 1), size_in_tiles_.height - 1);
    for (int row = std::max(line_at_raw(all.y.raw), 0); row <= last; ++row) {
        Span columns = xs;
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
    if (has_shaped(met)) {
        each_solid_piece_along(box, move,
                               [&](const Trapezoid& piece) { clear = clear && !time_of_impact(box, move, piece); });
    }
    each_solid(all, [&](Slot slot, const Box& body) {
        clear = clear && (!is_obstacle(sim_, slot) || sim_.creatures.id(slot) == except || overlaps(box, body) ||
                          !time_of_impact(box, move, body));
    });
    return clear;
}

bool CollisionMap::is_free(const Box& box) const {
    return box.x >= 0 && box.y >= 0 && box.right() <= size_.width && box.bottom() <= size_.height &&
           is_clear_of_walls(box) && is_clear_of_solids(box, game_slot);
}

bool CollisionMap::is_clear_of_solids(const Box& box, Slot except) const {
    bool clear = true;
    each_solid_where(
        box, [&](Slot slot, const Box& other) { return overlaps(box, other) && slot != except; },
        [&](Slot, const Box&) { clear = false; });
    return clear;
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

// A crowd asks this in every tick, so it walks the same tiles as `cast_ray_at_tiles` with less work for each. It leaves
// the rare rays to that: those that end outside the level, and those that may meet a corner exactly.
bool CollisionMap::is_clear_of_tiles(Vec2 from, Vec2 to) const {
    const std::int64_t x = from.x.raw, y = from.y.raw, across = to.x.raw - x, down = to.y.raw - y;
    if ((from.x.raw | from.y.raw | to.x.raw | to.y.raw) < 0) return !cast_ray_at_tiles(from, to);
    const int column = per_tile_(from.x.floor()), last_column = per_tile_(to.x.floor());
    const int row = per_tile_(from.y.floor()), last_row = per_tile_(to.y.floor());
    if (std::max(column, last_column) >= size_in_tiles_.width || std::max(row, last_row) >= size_in_tiles_.height)
        return !cast_ray_at_tiles(from, to);
    // Each of these is -1 if the ray goes left or up, and otherwise 0. They stand in for unpredictable branches.
    const std::int64_t leftward = across >> 63, upward = down >> 63;
    const std::int64_t run = std::abs(across), rise = std::abs(down);
    const std::int64_t per_column = tile_size_ * rise, per_row = tile_size_ * run;
    std::int64_t lead =
        std::abs((column + 1 + leftward) * tile_size_ - x) * rise - std::abs((row + 1 + upward) * tile_size_ - y) * run;
    const std::int64_t column_step = leftward | 1, row_step = (upward | 1) * size_in_tiles_.width;
    std::int64_t cell = std::int64_t{row} * size_in_tiles_.width + column;
    for (int left = std::abs(last_column - column) + std::abs(last_row - row); left > 0; --left) {
        if (lead == 0) [[unlikely]]
            return !cast_ray_at_tiles(from, to);
        const std::int64_t goes_across = lead >> 63;
        cell += row_step + (goes_across & (column_step - row_step));
        lead += (goes_across & (per_column + per_row)) - per_row;
        if ((wall_bits_ >> static_cast<unsigned>(collisions_[cells_[cell]]) & 1U) != 0) return false;
    }
    return true;
}

bool CollisionMap::in_sight(Vec2 from, Vec2 to) const {
    return is_clear_of_tiles(from, to) && (!(meets_shapes_ || meets_solids_) || is_clear_within_tiles(from, to));
}

bool CollisionMap::is_clear_within_tiles(Vec2 from, Vec2 to) const {
    bool clear = true;
    each_solid_piece_along({from.x, from.y}, to - from, [&](const Trapezoid& piece) {
        clear = clear && !time_of_impact({from.x, from.y}, to - from, piece);
    });
    if (!meets_solids_) return clear;
    each_solid(swept({from.x, from.y}, to - from), [&](Slot, const Box& body) {
        clear =
            clear && (contains(body, from) || contains(body, to) || !time_of_impact({from.x, from.y}, to - from, body));
    });
    return clear;
}

std::optional<std::int64_t> CollisionMap::cast_ray(Vec2 from, Vec2 to) const {
    std::optional<std::int64_t> first = cast_ray_at_tiles(from, to);
    if (!meets_shapes_ && !meets_solids_) return first;
    each_solid_piece_along(
        {from.x, from.y}, fraction_of(to - from, first.value_or(whole_move)), [&](const Trapezoid& piece) {
            const std::optional<std::int64_t> fraction = time_of_impact({from.x, from.y}, to - from, piece);
            if (fraction && (!first || *fraction < *first)) first = fraction;
        });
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
    for (int way = 0; way < 4 && meets_shapes_; ++way) {
        const bool horizontal = way >= 2;
        const Fixed limit = tile_size() * borders + (horizontal ? box.width : box.height);
        const std::optional<Fixed> shift = escape_along(box, horizontal, way % 2 == 0 ? -limit : limit);
        const Vec2 move = horizontal ? Vec2{shift.value_or(0), 0} : Vec2{0, shift.value_or(0)};
        if (shift && (!best || length(move) < length(*best)) && keep_inside(box, move) == move) best = move;
    }
    return best.value_or(Vec2{});
}

std::optional<Fixed> CollisionMap::escape_along(const Box& box, bool horizontal, Fixed limit) const {
    for (Fixed shift; abs(shift) <= abs(limit);) {
        const Box now = box.moved(horizontal ? Vec2{shift, 0} : Vec2{0, shift});
        const Span along = horizontal ? across(now) : down(now), sideways = horizontal ? down(now) : across(now);
        std::int64_t further = 0;
        const auto pass = [&](Span wall) {
            if (overlaps(wall, along))
                further = std::max(further, limit > 0 ? wall.high - along.low : along.high - wall.low);
        };
        for (int line = line_at_raw(along.low); line <= line_at_raw(along.high - 1); ++line) {
            if (any_wall(horizontal, line, sideways)) pass({line * tile_size_, (line + 1) * tile_size_});
        }
        each_piece(now, [&](const Trapezoid& piece) {
            if (const std::optional<Span> wall = solid_extent(piece, horizontal, sideways)) pass(*wall);
        });
        if (further == 0) return shift;
        shift += Fixed::from_raw(limit > 0 ? further : -further);
    }
    return std::nullopt;
}

// Where two slanted walls meet, it gives the one that the move leads into most directly.
std::optional<Vec2> CollisionMap::slanted_wall(const Box& box, Vec2 move) const {
    constexpr Fixed margin = Fixed::from_raw(16);
    std::optional<Vec2> best;
    each_piece(grown(box, margin), [&](const Trapezoid& piece) {
        if (piece.collision != Collision::solid || !overlaps(piece, grown(box, margin))) return;
        const std::optional<Vec2> normal = slanted_normal(piece, box, margin);
        if (normal && raw_dot(*normal, move) < (best ? raw_dot(*best, move) : 0)) best = normal;
    });
    return best;
}

}  // namespace bestiary::sim
