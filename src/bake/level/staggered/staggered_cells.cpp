#include "bake/level/staggered/staggered_cells.h"

namespace bestiary::baker {

StaggeredCells::StaggeredCells(const Stagger& stagger, Level& level, Legend& legend, int tile_size)
    : stagger_(stagger),
      level_(level),
      legend_(legend),
      tile_size_(tile_size),
      size_{level.size.width / stagger.step.width, level.size.height / stagger.step.height} {}

StaggeredCells::Cell& StaggeredCells::cell_at(Point at) {
    cells_.resize(static_cast<std::size_t>(size_.width) * size_.height);
    return cells_[static_cast<std::size_t>(at.y) * size_.width + at.x];
}

std::uint32_t StaggeredCells::add_outlines(std::vector<Outline> outlines) {
    outlines_.push_back(std::move(outlines));
    return static_cast<std::uint32_t>(outlines_.size() - 1);
}

void StaggeredCells::replace(Point at, std::uint16_t tile) {
    cell_at(at) = {tile};
    const Collision collision = collision_of_piece(legend_.collision_of(tile));
    if (collision == Collision::empty) return;
    const auto [whole, is_new] = whole_outlines_.try_emplace(collision);
    if (is_new) whole->second = add_outlines({{stagger_.outline(), true, collision}});
    add(at, tile, whole->second);
}

void StaggeredCells::add(Point at, std::uint16_t tile, std::uint32_t outlines) {
    Cell& cell = cell_at(at);
    items_.push_back({outlines, cell.top});
    cell = {tile, static_cast<std::uint32_t>(items_.size() - 1)};
}

void StaggeredCells::name(Point at, std::uint16_t tile) {
    if (tile != 0 && cell_at(at).top == 0) cell_at(at).tile = tile;
}

template <typename Visit>
void StaggeredCells::each_cell(const std::int64_t& effort, Visit visit) {
    for (std::size_t i = 0; i < cells_.size() && effort >= 0; ++i) {
        if (cells_[i].tile == 0 && cells_[i].top == 0) continue;
        const int x = static_cast<int>(i % size_.width) * stagger_.step.width;
        const int y = static_cast<int>(i / size_.width) * stagger_.step.height;
        visit(cells_[i], Point{x / tile_size_, y / tile_size_}, Point{x % tile_size_, y % tile_size_});
    }
}

std::optional<std::size_t> StaggeredCells::index_in_level(Point square) const {
    const auto [columns, rows] = level_.size_in_tiles;
    if (square.x < 0 || square.y < 0 || square.x >= columns || square.y >= rows) return std::nullopt;
    return static_cast<std::size_t>(square.y) * columns + square.x;
}

// A square has one name, which is that of the cell in which its own centre lies. The exception is a square that holds
// the centre of a cell, so that `tile_at` is right there even if the cells are hardly larger than the squares. That
// square comes last.
std::vector<Point> StaggeredCells::squares_named_by(Point phase) const {
    const Vec2 corner{phase.x, phase.y};
    const std::vector<Vec2> outline = stagger_.outline();
    const auto holder_of_centre = [&](int across, int down) {
        const auto line = [&](int at) { return (at - (at < 0 ? tile_size_ - 1 : 0)) / tile_size_; };
        return Point{line(phase.x + across * stagger_.step.width + stagger_.cell.width / 2),
                     line(phase.y + down * stagger_.step.height + stagger_.cell.height / 2)};
    };
    std::vector<Point> squares;
    for (int y = 0; y * tile_size_ < phase.y + stagger_.cell.height; ++y) {
        for (int x = 0; x * tile_size_ < phase.x + stagger_.cell.width; ++x) {
            if (encloses(outline, (Vec2{x, y} + Vec2{0.5, 0.5}) * tile_size_ - corner)) squares.push_back({x, y});
        }
    }
    for (const auto [x, y] : {Point{-1, -1}, {1, -1}, {-1, 1}, {1, 1}, {-2, 0}, {2, 0}, {0, -2}, {0, 2}, {0, 0}})
        std::erase(squares, holder_of_centre(x, y));
    squares.push_back(holder_of_centre(0, 0));
    return squares;
}

void StaggeredCells::give_names(CellShapes& shapes, std::int64_t& effort) {
    std::map<std::pair<int, int>, std::vector<Point>> by_phase;
    each_cell(effort, [&](const Cell& cell, Point corner, Point phase) {
        if (cell.tile == 0) return;
        // A tile's light shines once, from the square at the cell's centre.
        const std::uint16_t unlit =
            legend_.tile(cell.tile).light.exists() ? legend_.with_light(cell.tile, {}, {"game.toml", 1}) : cell.tile;
        const auto [squares, is_new] = by_phase.try_emplace({phase.x, phase.y});
        if (is_new) squares->second = squares_named_by(phase);
        effort -= std::ssize(squares->second);
        for (const Point square : squares->second) {
            const std::optional<std::size_t> index = index_in_level({corner.x + square.x, corner.y + square.y});
            // An object that has named a square keeps it.
            if (!index || level_.cells[*index] != 0) continue;
            shapes.add(*index, CellShapes::nothing);
            level_.cells[*index] = square == squares->second.back() ? cell.tile : unlit;
        }
    });
}

void StaggeredCells::finish(CellShapes& shapes, std::int64_t& effort) {
    give_names(shapes, effort);
    const auto [columns, rows] = level_.size_in_tiles;
    std::map<std::tuple<std::uint32_t, int, int>, std::vector<CellShapes::Part>> cut;
    each_cell(effort, [&](const Cell& cell, Point corner, Point phase) {
        for (std::uint32_t item = cell.top; item != 0; item = items_[item].below) {
            const auto [parts, is_new] = cut.try_emplace({items_[item].outlines, phase.x, phase.y});
            if (is_new) {
                std::vector<Outline> outlines = outlines_[items_[item].outlines];
                for (Outline& outline : outlines) {
                    for (Vec2& point : outline.points) point += Vec2{phase.x, phase.y};
                }
                parts->second = shapes.cut(outlines, {-columns, -rows, 2 * columns + 1, 2 * rows + 1},
                                           {phase.x + stagger_.cell.width, phase.y + stagger_.cell.height});
            }
            effort -= std::ssize(parts->second);
            for (const auto& [square, shape] : parts->second) {
                if (const std::optional<std::size_t> index = index_in_level({corner.x + square.x, corner.y + square.y}))
                    shapes.add(*index, shape);
            }
        }
    });
}

}  // namespace bestiary::baker
