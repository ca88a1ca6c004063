#include "tools/check/walkable_area.h"

#include <deque>

#include "sim/collision/geometry.h"

namespace bestiary::tools {
namespace {

// Whether this is a solid creature that can neither open, break nor move, such as a statue.
bool is_fixed_solid(const RuleIndex& rules, const Kind& kind, KindId id) {
    return kind.states[kind.start].solid == Solidity::yes && kind.team == no_team && !kind.uses.moves &&
           !kind.is_platformer() && transitions_of(kind).empty() && rules.of(id).empty();
}

}  // namespace

WalkableArea::WalkableArea(const Simulation& sim, const RuleIndex& rules, Slot walker)
    : map_(sim),
      size_in_tiles_(sim.level().size_in_tiles),
      span_(sim.kind_of(walker).physics.span),
      has_shapes_(sim.level_rules().has_shapes) {
    cells_.reserve(sim.cells().size());
    for (int row = 0; row < size_in_tiles_.height; ++row) {
        for (int column = 0; column < size_in_tiles_.width; ++column)
            cells_.push_back(map_.is_wall(column, row) ? wall : map_.has_any_wall(column, row) ? partly_wall : 0);
    }
    const Box body = sim.body_of(walker);
    for (const KindId id : sim.game->solid_kinds) {
        if (sim.kind_of(walker).physics.through != Through::nothing || !is_fixed_solid(rules, sim.game->kind(id), id))
            continue;
        // How high a walker with height gets depends on its rules, so only a panel is sure to stop it.
        if (sim.kind_of(walker).physics.has_height && !sim.game->kind(id).appearance.is_panel) continue;
        for (const Slot slot : sim.all(id)) {
            if (!overlaps(sim.body_of(slot), body)) add_fixed_solid(sim.body_of(slot), body);
        }
    }
    open_tiles_ = std::ranges::count(cells_, 0);
    if (!map_.is_clear_of_walls(body)) return;
    const Vec2 first = span_ == Size{1, 1} ? body.centre() : Vec2{body.x, body.y};
    body_ = body.moved(Vec2{} - first);
    flood({map_.line_at(first.x), map_.line_at(first.y)});
}

// Only the tiles that the solid creature blocks completely become walls. For a body that fits in one tile, those are
// the tiles in which its centre cannot be.
void WalkableArea::add_fixed_solid(const Box& solid, const Box& body) {
    const Vec2 margin = span_ == Size{1, 1} ? Vec2{body.width / 2, body.height / 2} : Vec2{};
    const Box closed{solid.x - margin.x, solid.y - margin.y, solid.width + margin.x * 2, solid.height + margin.y * 2};
    const auto first_after = [&](Fixed edge) { return std::max(map_.line_at_raw(edge.raw - 1) + 1, 0); };
    const int right = std::min(map_.line_at(closed.right()), size_in_tiles_.width);
    const int bottom = std::min(map_.line_at(closed.bottom()), size_in_tiles_.height);
    for (int row = first_after(closed.y); row < bottom; ++row) {
        for (int column = first_after(closed.x); column < right; ++column) cells_[index_of({column, row})] = wall;
    }
}

bool WalkableArea::is_open(const Rect& tiles) const {
    if (tiles.x < 0 || tiles.y < 0 || tiles.x + tiles.width > size_in_tiles_.width ||
        tiles.y + tiles.height > size_in_tiles_.height)
        return false;
    for (int row = tiles.y; row < tiles.y + tiles.height; ++row) {
        for (int column = tiles.x; column < tiles.x + tiles.width; ++column) {
            if ((cells_[index_of({column, row})] & wall) != 0) return false;
        }
    }
    return true;
}

// Whether the body is clear of walls anywhere along the border between two neighbouring positions.
bool WalkableArea::can_cross(Point from, Point to) const {
    if (!has_shapes_ || from == to) return true;
    const Vec2 corner = Vec2{std::max(from.x, to.x), std::max(from.y, to.y)} * map_.tile_size();
    return map_.escape_along(body_.moved(corner), from.x == to.x, map_.tile_size()).has_value();
}

void WalkableArea::cover(const Rect& tiles) {
    for (int row = tiles.y; row < tiles.y + tiles.height; ++row) {
        for (int column = tiles.x; column < tiles.x + tiles.width; ++column) {
            std::uint8_t& cell = cells_[index_of({column, row})];
            tiles_inside_ += (cell & (covered | partly_wall)) == 0 ? 1 : 0;
            cell |= covered;
        }
    }
}

// A position is the top left tile of the body. Each step looks only at the row or column that the body newly enters.
void WalkableArea::flood(Point start) {
    std::deque<Point> waiting;
    Point from = start;
    const auto enter = [&](Point to, const Rect& new_tiles) {
        if (!is_open(new_tiles) || (cells_[index_of(to)] & visited) != 0 || !can_cross(from, to)) return;
        cells_[index_of(to)] |= visited;
        cover(new_tiles);
        ++positions_;
        waiting.push_back(to);
    };
    const auto [width, height] = span_;
    for (enter(start, {start.x, start.y, width, height}); !waiting.empty(); waiting.pop_front()) {
        from = waiting.front();
        const auto [x, y] = from;
        enter({x - 1, y}, {x - 1, y, 1, height});
        enter({x + 1, y}, {x + width, y, 1, height});
        enter({x, y - 1}, {x, y - 1, width, 1});
        enter({x, y + 1}, {x, y + height, width, 1});
    }
}

void WalkableArea::limit_to(const std::vector<bool>& cells) {
    for (std::size_t i = 0; i < cells_.size(); ++i) {
        if (cells[i] || (cells_[i] & covered) == 0) continue;
        cells_[i] ^= covered;
        tiles_inside_ -= (cells_[i] & partly_wall) == 0 ? 1 : 0;
    }
}

bool WalkableArea::is_near(const Box& box) const {
    bool found = false;
    // Among shapes, a big body can reach into a tile although it can never cover all of it.
    const Fixed overhang = has_shapes_ && span_ != Size{1, 1} ? map_.tile_size() : 0;
    each_cell_in(map_, grown(box, map_.tile_size() / 2 + overhang),
                 [&](std::size_t cell) { found = found || (cells_[cell] & covered) != 0; });
    return found;
}

}  // namespace bestiary::tools
