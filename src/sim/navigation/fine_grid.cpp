#include "sim/navigation/fine_grid.h"

#include <algorithm>
#include <array>

#include "sim/collision/pit_map.h"

namespace bestiary::sim {
namespace {

// The unit of an anchor and of a free stretch, in the raw units of Fixed.
constexpr int anchor_unit_bits = 8;
constexpr int anchor_unit = 1 << anchor_unit_bits;
constexpr int units_per_pixel = Fixed::one / anchor_unit;
constexpr int reads_per_piece = 48;
constexpr int reads_per_page = 1024;

// The free stretch of a cell's border, in units from its left or top end. Both ends are included.
struct Stretch {
    int low = 0;
    int high = 0;

    bool is_open() const { return low <= high; }
    bool holds(int at) const { return low <= at && at <= high; }
};

// Finds the free stretch of every border in one page, and from those the clearance of each cell.
class PageSurvey {
public:
    PageSurvey(const Simulation& sim, const SearchQuery& query, Point corner)
        : query_(query),
          map_(path_map(sim, query)),
          units_(static_cast<int>(query.cell_size) * units_per_pixel),
          origin_(Vec2{corner.x, corner.y} * static_cast<int>(query.cell_size)) {
        for (Lines& lines : borders_) {
            for (auto& line : lines) line.fill({0, units_ - 1});
        }
        const Fixed side = static_cast<int>(query.cell_size) * Page::side;
        const Box near = grown({origin_.x, origin_.y, side + query.body.x, side + query.body.y}, 1);
        map_.each_obstacle(near, [&](const Trapezoid& piece) {
            work_ += reads_per_piece;
            block(piece.moved(Vec2{} - origin_), true);
            block(piece.moved(Vec2{} - origin_), false);
        });
    }

    int work() const { return work_; }

    Clearance clearance_of(int x, int y) {
        // Clockwise from the right, as the straight steps of a search are.
        const std::array sides{borders_[0][x + 1][y], borders_[1][y + 1][x], borders_[0][x][y], borders_[1][y][x]};
        const int last = units_ - 1;
        // The corner that follows each side, clockwise.
        const std::array is_corner_free{
            sides[0].holds(last) && sides[1].holds(last), sides[1].holds(0) && sides[2].holds(last),
            sides[2].holds(0) && sides[3].holds(0), sides[3].holds(last) && sides[0].holds(0)};
        if (is_corner_free == std::array{true, true, true, true}) {
            const auto middle = static_cast<std::uint16_t>(units_ / 2);
            return {middle, middle, Clearance::all_exits, 1};
        }
        std::array<Point, 4> doors;
        for (std::size_t side = 0; side < 4; ++side) {
            const int along = (sides[side].low + sides[side].high) / 2, edge = side < 2 ? last : 0;
            doors[side] = side % 2 == 0 ? Point{edge, along} : Point{along, edge};
        }
        // Two walls that almost touch can cut a cell in two. For each side, this holds the sides that it leads to.
        std::array<unsigned, 4> joined{1, 2, 4, 8};
        const auto join = [&](std::size_t a, std::size_t b) {
            const unsigned both = joined[a] | joined[b];
            for (unsigned& one : joined) one = (one & both) != 0 ? both : one;
        };
        for (std::size_t side = 0; side < 4; ++side) {
            if (is_corner_free[side]) join(side, (side + 1) % 4);
        }
        unsigned narrow = 0;
        for (std::size_t a = 0; a < 4; ++a) {
            for (std::size_t b = a + 1; b < 4; ++b) {
                if (!sides[a].is_open() || !sides[b].is_open() || joined[a] == joined[b] ||
                    !leads({x, y}, doors[a], doors[b]))
                    continue;
                join(a, b);
                narrow |= joined[a];
            }
        }
        // Only one part is kept. A narrow passage matters most, since a path can go round a free corner through the
        // neighbouring cells.
        Clearance best;
        int best_width = -1;
        for (std::size_t side = 0; side < 4; ++side) {
            const int width = sides[side].high - sides[side].low + ((narrow & joined[side]) != 0 ? units_ : 0);
            if (!sides[side].is_open() || width <= best_width) continue;
            best_width = width;
            best = {static_cast<std::uint16_t>(doors[side].x), static_cast<std::uint16_t>(doors[side].y),
                    static_cast<std::uint8_t>(joined[side]), 0};
        }
        return best;
    }

private:
    using Lines = std::array<std::array<Stretch, Page::side>, Page::side + 1>;

    // Takes the positions that a piece rules out from the horizontal or the vertical borders. A border is one unit
    // thick, so that it is free in both of the cells that share it.
    void block(const Trapezoid& piece, bool horizontal) {
        const std::int64_t cell = std::int64_t{units_} * anchor_unit;
        const std::int64_t length = (horizontal ? query_.body.x : query_.body.y).raw,
                           breadth = (horizontal ? query_.body.y : query_.body.x).raw;
        const std::int64_t start = (horizontal ? std::min(piece.top_left, piece.top_right) : piece.left).raw;
        for (std::int64_t line = std::max<std::int64_t>((start - breadth) / cell, 0); line <= Page::side; ++line) {
            const Span sideways{line * cell - anchor_unit, line * cell + breadth};
            const std::optional<Span> wall = horizontal ? across_within(piece, sideways) : down_within(piece, sideways);
            if (!wall && sideways.low >= start) break;
            if (!wall) continue;
            const auto first = static_cast<int>((wall->low - length) >> anchor_unit_bits) + 1,
                       last = static_cast<int>((wall->high - 1) >> anchor_unit_bits);
            for (int i = std::max(first, 0) / units_; i < Page::side && i * units_ <= last; ++i) {
                Stretch& free = borders_[horizontal ? 1 : 0][static_cast<std::size_t>(line)][i];
                if (first <= i * units_) {
                    free.low = std::max(free.low, last + 1 - i * units_);
                } else {
                    free.high = std::min(free.high, first - 1 - i * units_);
                }
            }
        }
    }

    bool leads(Point cell, Point from, Point to) {
        const auto corner = [&](Point at) {
            return origin_ + Vec2{unchecked((cell.x * units_ + at.x) * anchor_unit),
                                  unchecked((cell.y * units_ + at.y) * anchor_unit)};
        };
        work_ += 2 * reads_per_sweep;
        const Vec2 move = corner(to) - corner(from);
        return slide_towards(map_, body_at(query_, corner(from)), move).moved == move;
    }

    const SearchQuery& query_;
    CollisionMap map_;
    int units_;                     // The side of a cell.
    Vec2 origin_;                   // The top left of the page.
    std::array<Lines, 2> borders_;  // The vertical borders and the horizontal ones, by line and then by cell.
    int work_ = reads_per_page;
};

}  // namespace

// A body that is under twice the smallest cell is searched for as if it were that large.
void use_fine_grid(const Simulation& sim, Vec2 body_size, SearchQuery& query) {
    const int tile = sim.game->tile_size, narrowest = std::min(body_size.x, body_size.y).floor();
    const Size tiles = sim.level().size_in_tiles;
    const std::int64_t area = std::int64_t{tiles.width} * tiles.height * tile * tile;
    int cell = std::min(std::max({narrowest / 2, tile / 8, 2}), tile);
    while (area > max_fine_cells * cell * cell) ++cell;
    if (2 * cell > std::max(narrowest, tile)) return;
    const auto side = [&](Fixed own) { return std::clamp<Fixed>(own, 2 * cell, max_body_span * tile); };
    query.cell_size = cell;
    query.body = {side(body_size.x), side(body_size.y)};
    query.span = {1, 1};
}

Point fine_cell_at(const Simulation& sim, const SearchQuery& query, Vec2 corner) {
    const auto line = [&](Fixed at, int tiles, Fixed body) {
        const Fixed furthest = tiles * sim.game->tile_size - body;
        return std::max(std::min(at, furthest).floor(), 0) / static_cast<int>(query.cell_size);
    };
    const Size tiles = sim.level().size_in_tiles;
    return {line(corner.x, tiles.width, query.body.x), line(corner.y, tiles.height, query.body.y)};
}

Vec2 anchor_of(const DistanceField& field, Point cell) {
    const Clearance clearance = field.clearance_at(cell);
    const std::int64_t side = field.progress.query.cell_size * Fixed::one;
    return {unchecked(cell.x * side + clearance.anchor_x * anchor_unit),
            unchecked(cell.y * side + clearance.anchor_y * anchor_unit)};
}

CollisionMap path_map(const Simulation& sim, const SearchQuery& query) {
    return CollisionMap(sim, query.passes_solids != 0 ? Through::solids : Through::nothing).for_paths(query.target);
}

int measure_clearances(const Simulation& sim, const SearchQuery& query, Point corner, Page& page) {
    PageSurvey survey(sim, query, corner);
    page.clearances.resize(page.cells.size());
    for (int i = 0; i < Page::side * Page::side; ++i)
        page.clearances[i] = survey.clearance_of(i % Page::side, i / Page::side);
    return survey.work();
}

Slide slide_towards(const CollisionMap& map, const Box& body, Vec2 move) {
    // In a slanted passage, each round gains about as much as the body has to spare.
    constexpr int max_rounds = 24;
    if (map.is_clear_path(body, move, {})) return {move, move};
    Slide slide;
    for (int round = 0; round < max_rounds && slide.moved != move; ++round) {
        const Vec2 rest = move - slide.moved;
        const Fixed x = map.sweep_x(body.moved(slide.moved), rest.x);
        const Vec2 part{x, map.sweep_y(body.moved(slide.moved + Vec2{x, 0}), rest.y)};
        if (part == Vec2{}) break;
        // A long move in x is walked alone, because cutting its corner could lead behind another wall.
        if (round == 0) slide.first = abs(x) > 1 ? Vec2{x, 0} : part;
        slide.moved += part;
    }
    return slide;
}

bool slides_into_pit(const Simulation& sim, const SearchQuery& query, const Box& body, const Slide& slide) {
    if (query.avoids_pits == 0) return false;
    const PitMap pits(sim);
    const Vec2 from = body.centre(), turn = from + slide.first;
    return pits.is_crossed(from, turn) || pits.is_crossed(turn, from + slide.moved);
}

std::optional<Slide> slide_to_goal(const Simulation& sim, const CollisionMap& map, const SearchQuery& query,
                                   const Box& body, Vec2 move) {
    const CreatureId target = query.target;
    const Slide slide = slide_towards(map, body, move);
    const Box end = body.moved(slide.moved), goal = body.moved(move);
    const bool arrives =
        slide.moved == move || (sim.creatures.alive(target) ? overlaps(end, sim.body_of(target.slot))
                                                            : contains(end, goal.centre()) && !map.is_free(goal));
    return arrives && !slides_into_pit(sim, query, body, slide) ? std::optional(slide) : std::nullopt;
}

bool is_clear_line(const Simulation& sim, const CollisionMap& map, const SearchQuery& query, const Box& body,
                   Vec2 move) {
    return map.is_clear_path(body, move, {}) &&
           (query.avoids_pits == 0 || !PitMap(sim).is_crossed(body.centre(), body.centre() + move, pit_margin));
}

}  // namespace bestiary::sim
