#include "bake/level/shape_cutter.h"

#include <algorithm>
#include <cmath>
#include <set>

namespace bestiary::baker {
namespace {

// Two values of y that were rounded from the same line differ by at most this much, in the raw units of Fixed.
constexpr std::int64_t rounding_error = 2;
// What it costs to store something, relative to comparing two segments.
constexpr std::int64_t steps_for_segment = 64, steps_for_cell = 8, steps_for_sorting = 8;

bool is_clockwise(const std::vector<Vec2>& points) {
    double area = 0;
    Vec2 from = points.back();
    for (const Vec2 to : points) {
        area += (from.x - to.x).to_double() * (from.y + to.y).to_double();
        from = to;
    }
    return area >= 0;
}

bool has_area(const Trapezoid& piece) {
    return piece.left < piece.right && (piece.top_left < piece.bottom_left || piece.top_right < piece.bottom_right);
}

// Makes `piece` take in `next`, if that carries on from its right side with no bend. Returns whether it did.
bool extend(Trapezoid& piece, const Trapezoid& next) {
    if (piece.right != next.left || piece.top_right != next.top_left || piece.bottom_right != next.bottom_left ||
        piece.collision != next.collision || piece.left == piece.right || next.left == next.right)
        return false;
    const auto is_straight = [&](Fixed first, Fixed middle, Fixed last) {
        const std::int64_t rise =
            scaled_by((last - first).raw, (piece.right - piece.left).raw, (next.right - piece.left).raw);
        return std::abs(first.raw + rise - middle.raw) < rounding_error;
    };
    if (!is_straight(piece.top_left, piece.top_right, next.top_right) ||
        !is_straight(piece.bottom_left, piece.bottom_right, next.bottom_right))
        return false;
    piece.right = next.right;
    piece.top_right = next.top_right;
    piece.bottom_right = next.bottom_right;
    return true;
}

// Pieces must be added from left to right.
void extend_or_add(Pieces& pieces, const Trapezoid& next) {
    for (Trapezoid& piece : pieces) {
        if (extend(piece, next)) return;
    }
    pieces.push_back(next);
}

// Calls `visit(run)` for each run of neighbouring items that have the same `key_of(item)`.
template <typename T, typename KeyOf, typename Visit>
void each_run(std::span<const T> items, KeyOf key_of, Visit visit) {
    for (std::size_t first = 0, end = 0; first < items.size(); first = end) {
        while (end < items.size() && key_of(items[end]) == key_of(items[first])) ++end;
        visit(items.subspan(first, end - first));
    }
}

}  // namespace

bool encloses(const std::vector<Vec2>& outline, Vec2 point) {
    bool inside = false;
    Vec2 from = outline.back();
    for (const Vec2 to : outline) {
        if ((from.y <= point.y) != (to.y <= point.y)) {
            const std::int64_t turn = std::int64_t{(to.x - from.x).raw} * (point.y - from.y).raw -
                                      std::int64_t{(to.y - from.y).raw} * (point.x - from.x).raw;
            inside ^= (turn > 0) == (to.y > from.y);
        }
        from = to;
    }
    return inside;
}

std::int64_t scaled_by(std::int64_t value, std::int64_t times, std::int64_t over) {
    return std::llround(static_cast<double>(value) * static_cast<double>(times) / static_cast<double>(over));
}

std::int64_t ShapeCutter::Segment::y_at(std::int64_t x) const {
    return at_left + scaled_by(at_right - at_left, x - left, right - left);
}

Trapezoid ShapeCutter::whole(Collision collision) const {
    const Fixed side = Fixed::from_raw(side_), bottom = collision == Collision::one_way ? 0 : side;
    return {0, side, 0, 0, bottom, bottom, collision};
}

std::optional<Collision> ShapeCutter::as_whole(const Pieces& pieces) const {
    if (pieces.size() != 1 || pieces.front() != whole(pieces.front().collision)) return std::nullopt;
    return pieces.front().collision;
}

// Splits a side wherever it crosses the grid. All that lies above `cells` goes to the row just above them, because it
// decides what is inside a polygon further down.
void ShapeCutter::split(const Segment& whole_side, Rect cells, Vec2 far_corner, std::vector<CellSegment>& parts) {
    const auto [left, right, at_left, at_right, winding] = whole_side;
    const auto line_of = [&](std::int64_t low, std::int64_t high, Fixed far) {
        return line_at(low == high && low == far.raw ? low - 1 : low);
    };
    const int first = line_of(left, right, far_corner.x), last = std::max(first, line_at(right - 1)),
              end_row = cells.y + cells.height;
    for (int column = std::max(first, cells.x); column <= std::min(last, cells.x + cells.width - 1); ++column) {
        const std::int64_t corner = column * side_, end_x = std::min(right, corner + side_);
        const std::int64_t end_y = left == right ? at_right : whole_side.y_at(end_x);
        std::int64_t x = std::max(left, corner), y = left == right ? at_left : whole_side.y_at(x);
        const auto go_to = [&](std::int64_t next_x, std::int64_t next_y) {
            const int row = std::max(line_of(std::min(y, next_y), std::max(y, next_y), far_corner.y), cells.y - 1);
            if (spend(steps_for_segment) && row < end_row)
                parts.push_back({{column, row}, {x - corner, next_x - corner, y - row * side_, next_y - row * side_}});
            x = next_x;
            y = next_y;
        };
        const bool descends = end_y > y;
        const int highest = std::max(line_at(std::min(y, end_y)) + 1, cells.y),
                  lowest = std::min(line_at(std::max(y, end_y) - 1), end_row);
        for (int i = 0; i <= lowest - highest; ++i) {
            const std::int64_t line = (descends ? highest + i : lowest - i) * side_;
            go_to(std::clamp(left + scaled_by(right - left, line - at_left, at_right - at_left), x, end_x), line);
        }
        go_to(end_x, end_y);
        if (is_exhausted()) return;
    }
}

void ShapeCutter::cut(const Outline& outline, Rect cells, Vec2 far_corner, const Visit& visit) {
    const std::vector<Vec2>& points = outline.points;
    if (points.size() < 2) return;
    const bool is_polygon = outline.is_closed && points.size() > 2, is_floor = outline.collision == Collision::one_way;
    const bool is_filled = is_polygon && !is_floor, tops_run_right = is_clockwise(points);
    std::vector<CellSegment> parts;
    for (std::size_t i = is_polygon ? 0 : 1; i < points.size() && spend(1); ++i) {
        Vec2 from = points[(i + points.size() - 1) % points.size()], to = points[i];
        if (from == to || (from.x == to.x && (is_filled || is_floor))) continue;
        if (is_polygon && is_floor && (from.x < to.x) != tops_run_right) continue;
        if (std::pair(to.x, to.y) < std::pair(from.x, from.y)) std::swap(from, to);
        split({from.x.raw, to.x.raw, from.y.raw, to.y.raw}, cells, far_corner, parts);
    }
    if (is_exhausted()) return;
    const auto cell_of = [](const CellSegment& part) { return std::pair(part.cell.x, part.cell.y); };
    std::ranges::sort(parts, {}, cell_of);
    if (is_filled) {
        return each_run<CellSegment>(
            parts, [](const CellSegment& part) { return part.cell.x; },
            [&](std::span<const CellSegment> sides) { fill_column(sides, cells, outline.collision, visit); });
    }
    each_run<CellSegment>(parts, cell_of, [&](std::span<const CellSegment> lines) {
        if (lines.front().cell.y < cells.y) return;
        Pieces pieces;
        for (const auto& [cell, line] : lines) {
            const Fixed left = Fixed::from_raw(line.left), right = Fixed::from_raw(line.right),
                        first = Fixed::from_raw(line.at_left), last = Fixed::from_raw(line.at_right);
            const auto [top, bottom] = std::minmax(first, last);
            if (left < right) {
                pieces.push_back({left, right, first, last, first, last, outline.collision});
            } else if (top < bottom) {
                pieces.push_back({left, right, top, top, bottom, bottom, outline.collision});
            }
        }
        if (!pieces.empty()) visit(lines.front().cell, united(pieces));
    });
}

// Goes down one column of cells, keeping the stretches of the present cell's top that are inside the polygon. Those
// stretches of its top and bottom close the polygon's sides into a shape within the cell.
void ShapeCutter::fill_column(std::span<const CellSegment> sides, Rect cells, Collision collision, const Visit& visit) {
    std::set<std::int64_t> ends;  // Each pair of these is one stretch.
    std::vector<Segment> segments;
    const auto close_at = [&](std::int64_t y) {
        for (auto end = ends.begin(); end != ends.end(); std::advance(end, 2))
            segments.push_back({*end, *std::next(end), y, y});
    };
    const Pieces all{whole(collision)};
    auto next = sides.begin();
    for (Point cell = next->cell; cell.y < cells.y + cells.height && spend(steps_for_cell); ++cell.y) {
        if (ends.empty() && next == sides.end()) return;
        if (ends.empty()) cell = next->cell;
        const auto has_side = [&] { return next != sides.end() && next->cell == cell; };
        if (!has_side() && *ends.begin() == 0 && *std::next(ends.begin()) == side_) {
            visit(cell, all);
            continue;
        }
        segments.clear();
        close_at(0);
        for (; has_side(); ++next) {
            if (next->segment.left < next->segment.right) segments.push_back(next->segment);
            for (const std::int64_t end : {next->segment.left, next->segment.right}) {
                if (ends.erase(end) == 0) ends.insert(end);
            }
        }
        close_at(side_);
        if (cell.y < cells.y) continue;
        if (const Pieces pieces = fill(segments, collision); !pieces.empty()) visit(cell, pieces);
    }
}

// Returns each x at which a segment ends or two segments cross. Between two of them, the segments keep their order.
std::vector<std::int64_t> ShapeCutter::slab_borders(const std::vector<Segment>& segments) {
    std::vector<std::int64_t> borders;
    if (!spend(std::ssize(segments) * (std::ssize(segments) * steps_for_sorting + steps_for_segment))) return borders;
    for (std::size_t i = 0; i < segments.size(); ++i) {
        const Segment& a = segments[i];
        borders.insert(borders.end(), {a.left, a.right});
        for (const Segment& b : std::span(segments).first(i)) {
            const std::int64_t left = std::max(a.left, b.left), right = std::min(a.right, b.right);
            if (left >= right) continue;
            const std::int64_t before = a.y_at(left) - b.y_at(left), after = a.y_at(right) - b.y_at(right);
            if (std::min(before, after) < -rounding_error && std::max(before, after) > rounding_error)
                borders.push_back(left + scaled_by(right - left, before, before - after));
        }
    }
    std::ranges::sort(borders);
    borders.erase(std::unique(borders.begin(), borders.end()), borders.end());
    return borders;
}

// Finds the area that the segments enclose, one vertical slab at a time.
Pieces ShapeCutter::fill(const std::vector<Segment>& segments, Collision collision) {
    const std::vector<std::int64_t> borders = slab_borders(segments);
    Pieces pieces, slab;
    std::vector<Segment> within;
    for (std::size_t i = 1; i < borders.size() && spend(std::ssize(segments) * steps_for_sorting); ++i) {
        const std::int64_t left = borders[i - 1], right = borders[i];
        within.clear();
        for (const Segment& segment : segments) {
            if (segment.left <= left && right <= segment.right)
                within.push_back({left, right, segment.y_at(left), segment.y_at(right), segment.winding});
        }
        std::ranges::sort(within, {}, [](const Segment& segment) {
            return std::tuple(segment.at_left + segment.at_right, -segment.winding, segment.at_left);
        });
        slab.clear();
        int depth = 0;
        for (const Segment& segment : within) {
            const Fixed at_left = Fixed::from_raw(segment.at_left), at_right = Fixed::from_raw(segment.at_right);
            const auto touches = [&](const Trapezoid& above) {
                return std::max(at_left - above.bottom_left, at_right - above.bottom_right).raw <= rounding_error;
            };
            if (depth == 0 && (slab.empty() || !touches(slab.back()))) {
                slab.push_back(
                    {Fixed::from_raw(left), Fixed::from_raw(right), at_left, at_right, at_left, at_right, collision});
            }
            slab.back().bottom_left = std::max(slab.back().bottom_left, at_left);
            slab.back().bottom_right = std::max(slab.back().bottom_right, at_right);
            depth = segment.winding == 0 ? 1 - depth : depth + segment.winding;
        }
        for (const Trapezoid& piece : slab) {
            if (has_area(piece) && spend(std::ssize(pieces))) extend_or_add(pieces, piece);
        }
    }
    std::ranges::sort(pieces);
    return pieces;
}

Pieces ShapeCutter::united(const Pieces& pieces) {
    Pieces all;
    for (const Collision collision : {Collision::solid, Collision::ladder, Collision::hazard}) {
        std::vector<Segment> segments;
        for (const Trapezoid& piece : pieces) {
            if (piece.collision != collision || !has_area(piece)) continue;
            segments.push_back({piece.left.raw, piece.right.raw, piece.top_left.raw, piece.top_right.raw, 1});
            segments.push_back({piece.left.raw, piece.right.raw, piece.bottom_left.raw, piece.bottom_right.raw, -1});
        }
        Pieces area = fill(segments, collision);
        // No body can get at anything else in a cell that is all wall.
        if (as_whole(area) == Collision::solid) return area;
        all.insert(all.end(), area.begin(), area.end());
    }
    Pieces lines;
    for (const Trapezoid& piece : std::set(pieces.begin(), pieces.end())) {
        if (!has_area(piece) && spend(steps_for_segment + std::ssize(lines))) extend_or_add(lines, piece);
    }
    all.insert(all.end(), lines.begin(), lines.end());
    std::ranges::sort(all);
    return all;
}

}  // namespace bestiary::baker
