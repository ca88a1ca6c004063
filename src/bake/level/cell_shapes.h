// Collects the collision shapes that a map's layers put in each cell of a level, and in the end gives each such cell a
// tile of that shape. A shape here is an index into a table of the different shapes, so a map that repeats a few tiles
// has little geometry to work out, and the game gets no tile for a shape that a higher layer adds to.
#pragma once

#include <map>

#include "bake/level/legend.h"

namespace bestiary::baker {

class CellShapes {
public:
    // What some outlines have in one cell.
    struct Part {
        Point cell;
        std::uint32_t shape = 0;
    };

    CellShapes(Level& level, Legend& legend, const DisplayDef& game);

    // Returns one part for each of `cells` that any of the outlines is in. See ShapeCutter::cut.
    std::vector<Part> cut(const std::vector<Outline>& outlines, Rect cells, Vec2 far_corner);
    const Pieces& pieces_of(std::uint32_t shape) const { return *shapes_[shape]; }
    // Whether a shape amounts to a whole tile.
    bool is_whole(std::uint32_t shape) const { return cutter_.as_whole(pieces_of(shape)).has_value(); }

    // Adds a shape to whatever collides in a cell. From then on, the cell's tile gives it only its name and its art.
    void add(std::size_t cell, std::uint32_t shape);
    // Makes a cell collide as its tile does again.
    void reset(std::size_t cell) {
        if (!cells_.empty()) cells_[cell] = as_its_tile;
    }
    bool has_shape(std::size_t cell) const { return !cells_.empty() && cells_[cell] != as_its_tile; }
    // Whether nothing in a cell collides.
    bool is_empty(std::size_t cell) const {
        return has_shape(cell) ? cells_[cell] == nothing : legend_.collision_of(level_.cells[cell]) == Collision::empty;
    }

    // Returns the message for a limit that the shapes have passed, if they have.
    std::optional<std::string> passed_limit() const;
    // Replaces the tile of each cell that has a shape. `place` is for the error if the game gets too many tiles.
    void finish(const Place& place);

    // The shape that has no pieces.
    static constexpr std::uint32_t nothing = 0;

private:
    static constexpr std::uint32_t as_its_tile = UINT32_MAX;

    std::uint32_t index_of(const Pieces& pieces);
    std::uint32_t shape_of_tile(std::uint16_t tile);
    std::uint32_t united(std::uint32_t a, std::uint32_t b);

    Level& level_;
    Legend& legend_;
    const DisplayDef& game_;
    ShapeCutter cutter_;
    std::map<Pieces, std::uint32_t> indices_;
    std::vector<const Pieces*> shapes_;  // These point at the keys of `indices_`.
    std::map<std::pair<std::uint32_t, std::uint32_t>, std::uint32_t> unions_;
    std::vector<std::uint32_t> cells_;  // It stays empty in a level that has no shapes.
    bool has_too_many_pieces_ = false;
};

}  // namespace bestiary::baker
