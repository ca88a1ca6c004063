// A spatial hash: creatures sorted by the cell that they are in, for neighbour queries. It is a cache that is rebuilt
// when they have moved, and no part of the state.
//
// Cells wrap round a table whose size follows the number of creatures, so a large level costs nothing extra. Cells that
// are side by side are adjacent in the table, so a row of cells is one run of creatures.
#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

#include <bestiary/math.h>

#include "core/divider.h"
#include "sim/layer.h"

namespace bestiary::sim {

// How a body's neighbours push it, in the raw units of Fixed.
struct Pressure {
    std::int32_t x;  // The sum of the overlaps, each pointing away from its neighbour.
    std::int32_t y;
    std::int32_t crowding;  // The sum of the overlaps' depths.

    void add(const Pressure& other) { *this = {x + other.x, y + other.y, crowding + other.crowding}; }
};

// The bounding box of some creatures' positions, in the raw units of Fixed.
struct PositionBounds {
    std::int32_t left = INT32_MAX;
    std::int32_t top = INT32_MAX;
    std::int32_t right = -INT32_MAX;
    std::int32_t bottom = -INT32_MAX;
    std::int32_t travel = 0;  // The bitwise OR of their last moves, which is at least the longest of them.

    void add(const PositionBounds& other) {
        *this = {std::min(left, other.left), std::min(top, other.top), std::max(right, other.right),
                 std::max(bottom, other.bottom), travel | other.travel};
    }
};

// Maps positions to the cells of a hash's table.
struct HashCells {
    int cell_size = 1;         // In pixels.
    Divider per_cell;          // Divides by `cell_size`.
    std::uint32_t mask = 0;    // The table's size, less 1.
    std::uint32_t stride = 0;  // The distance in the table from a cell to the one below it.

    int line_at(std::int32_t raw) const { return per_cell(std::max(raw, 0) >> Fixed::fraction_bits); }
    std::uint32_t cell_at(int column, int row) const {
        return (static_cast<std::uint32_t>(row) * stride + static_cast<std::uint32_t>(column)) & mask;
    }
};

struct SpatialHash : HashCells {
    // The arrays have this many spare entries, so that a SIMD load may start at the last creature.
    static constexpr std::size_t padding = 16;

    // Whether the hash may be used. If not, it must be rebuilt first.
    bool fresh = false;
    Vec2 min_corner;  // The top left corner of the positions' bounding box.
    Vec2 max_corner;  // Its bottom right corner.
    Fixed travel;     // At least the longest move of the last tick, along either axis.
    Fixed slack;      // A margin for how far creatures have moved since the hash was built. 0 if none has.

    std::vector<std::uint32_t> starts;  // For each cell, where its creatures begin in `slots` and the arrays below.
    std::vector<std::uint32_t> slots;
    std::vector<std::int32_t> xs;
    std::vector<std::int32_t> ys;
    std::vector<std::int32_t> radii;  // 0 for a creature that pushes nobody.
    std::vector<Pressure> pressures;
    std::vector<PositionBounds> extents;  // The bounds of each chunk. They are used only while the hash is being built.

    // Calls `visit(begin, end)` for the creatures in these cells of one row. Creatures of distant cells that share
    // those table entries are included. The row must have fewer cells than the table.
    template <typename Visit>
    void each_run(int first_column, int last_column, int row, Visit visit) const {
        std::uint32_t first = cell_at(first_column, row);
        const std::uint32_t last = cell_at(last_column, row);
        if (last < first) {
            visit(starts[first], starts[mask + 1]);
            first = 0;
        }
        visit(starts[first], starts[last + 1]);
    }

    // Calls `visit(index)` once for each creature whose position is from `low` to `high`, inclusive. It returns how
    // many creatures and rows it looked at.
    template <typename Visit>
    std::size_t each_within(Vec2 low, Vec2 high, Visit visit) const {
        const auto visit_each = [](void* context, std::span<const std::uint32_t> indices) {
            for (const std::size_t index : indices) (*static_cast<Visit*>(context))(index);
        };
        return search(low, high, {&visit, visit_each});
    }

    // A function that is called with some of the indices that a search has found.
    struct Visitor {
        void* context;
        void (*visit)(void* context, std::span<const std::uint32_t> indices);
    };

private:
    std::size_t search(Vec2 low, Vec2 high, Visitor visitor) const;
};

}  // namespace bestiary::sim
