#include "bake/level/cell_shapes.h"

#include <algorithm>

#include <fmt/core.h>

#include "core/limits.h"

namespace bestiary::baker {

CellShapes::CellShapes(Level& level, Legend& legend, const DisplayDef& game)
    : level_(level), legend_(legend), game_(game), cutter_(game.tile) {
    index_of({});
}

std::uint32_t CellShapes::index_of(const Pieces& pieces) {
    has_too_many_pieces_ = has_too_many_pieces_ || pieces.size() > limits::tile_pieces;
    const auto [entry, is_new] = indices_.try_emplace(pieces, static_cast<std::uint32_t>(shapes_.size()));
    if (is_new) shapes_.push_back(&entry->first);
    return entry->second;
}

std::uint32_t CellShapes::shape_of_tile(std::uint16_t tile) {
    const Collision collision = legend_.collision_of(tile);
    if (collision == Collision::empty) return nothing;
    if (!legend_.tile(tile).shape.empty()) return index_of(legend_.tile(tile).shape);
    Trapezoid piece = cutter_.whole(collision_of_piece(collision));
    if (game_.view == View::side && collision == Collision::slope_up) piece.top_left = piece.bottom_left;
    if (game_.view == View::side && collision == Collision::slope_down) piece.top_right = piece.bottom_right;
    return index_of({piece});
}

std::uint32_t CellShapes::united(std::uint32_t a, std::uint32_t b) {
    if (a == nothing || b == nothing || a == b || has_too_many_pieces_) return std::max(a, b);
    const auto [entry, is_new] = unions_.try_emplace({a, b});
    if (!is_new) return entry->second;
    Pieces both = *shapes_[a];
    both.insert(both.end(), shapes_[b]->begin(), shapes_[b]->end());
    return entry->second = index_of(cutter_.united(both));
}

std::vector<CellShapes::Part> CellShapes::cut(const std::vector<Outline>& outlines, Rect cells, Vec2 far_corner) {
    std::vector<Part> parts;
    for (const Outline& outline : outlines) {
        cutter_.cut(outline, cells, far_corner,
                    [&](Point cell, const Pieces& pieces) { parts.push_back({cell, index_of(pieces)}); });
    }
    if (outlines.size() == 1) return parts;
    std::ranges::stable_sort(parts, {}, [](const Part& part) { return std::pair(part.cell.x, part.cell.y); });
    std::vector<Part> joined;
    for (const Part& part : parts) {
        if (joined.empty() || joined.back().cell != part.cell) joined.push_back({part.cell});
        joined.back().shape = united(joined.back().shape, part.shape);
    }
    return joined;
}

void CellShapes::add(std::size_t cell, std::uint32_t shape) {
    cells_.resize(level_.cells.size(), as_its_tile);
    cells_[cell] = united(has_shape(cell) ? cells_[cell] : shape_of_tile(level_.cells[cell]), shape);
}

std::optional<std::string> CellShapes::passed_limit() const {
    if (has_too_many_pieces_) {
        return fmt::format(
            "the collision shapes in one tile pass the limit of {} pieces; draw them with fewer points, "
            "or put a smaller tile in game.toml",
            limits::tile_pieces);
    }
    if (!cutter_.is_exhausted()) return std::nullopt;
    return "the level's collision shapes pass the limit on the work of cutting them into tiles; draw fewer, or with "
           "fewer points";
}

void CellShapes::finish(const Place& place) {
    std::map<std::pair<std::uint16_t, std::uint32_t>, std::uint16_t> tiles;
    for (std::size_t cell = 0; cell < cells_.size(); ++cell) {
        if (!has_shape(cell)) continue;
        const auto [entry, is_new] = tiles.try_emplace({level_.cells[cell], cells_[cell]});
        if (is_new) entry->second = legend_.reshaped(level_.cells[cell], *shapes_[cells_[cell]], place);
        level_.cells[cell] = entry->second;
    }
}

}  // namespace bestiary::baker
