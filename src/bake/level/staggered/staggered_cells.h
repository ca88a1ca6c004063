// Collects what the tile layers of a staggered or hexagonal map put in each of its diamonds or hexagons, and in the end
// cuts that into the level's squares. Several cells share a square, so a higher layer can replace a lower one's tile
// only before the cutting.
#pragma once

#include "bake/level/cell_shapes.h"

namespace bestiary::baker {

class StaggeredCells {
public:
    StaggeredCells(const Stagger& stagger, Level& level, Legend& legend, int tile_size);

    // Stores outlines that are measured from a cell's corner, and returns a number for them.
    std::uint32_t add_outlines(std::vector<Outline> outlines);
    // In each of the next three, `at` is a square of the chessboard that `Stagger` describes.
    // Makes a whole cell collide as `tile` does, in place of all that it had, and gives it that name.
    void replace(Point at, std::uint16_t tile);
    // Adds outlines to what a cell has, and gives it the name of `tile`.
    void add(Point at, std::uint16_t tile, std::uint32_t outlines);
    // Gives a cell the name of `tile`, if that has one, unless something in the cell collides.
    void name(Point at, std::uint16_t tile);

    // Adds the cells to the level. It stops early once it has used up `effort`, at one for each square that it visits.
    void finish(CellShapes& shapes, std::int64_t& effort);

private:
    struct Cell {
        std::uint16_t tile = 0;
        std::uint32_t top = 0;  // The index of its topmost item in `items_`, or 0 if nothing in it collides.
    };
    struct Item {
        std::uint32_t outlines = 0;
        std::uint32_t below = 0;  // As `Cell::top`.
    };

    Cell& cell_at(Point at);
    // Calls `visit(cell, square, phase)` for each cell that has a tile. `square` is the level's square that holds the
    // cell's corner, and `phase` is where the corner is within it.
    template <typename Visit>
    void each_cell(const std::int64_t& effort, Visit visit);
    std::optional<std::size_t> index_in_level(Point square) const;
    std::vector<Point> squares_named_by(Point phase) const;
    void give_names(CellShapes& shapes, std::int64_t& effort);

    Stagger stagger_;
    Level& level_;
    Legend& legend_;
    int tile_size_;
    Size size_;
    std::vector<Cell> cells_;
    std::vector<Item> items_ = {Item{}};
    std::vector<std::vector<Outline>> outlines_;
    std::map<Collision, std::uint32_t> whole_outlines_;
};

}  // namespace bestiary::baker
