// Creatures sorted by where they are. It is a copy, made afresh when they have moved, and no part of the state.
//
// The cells wrap round a table that is sized by the number of creatures, so a level's size costs nothing. Cells side
// by side are neighbours in the table, which makes a row of them one run of creatures.
#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include <bestiary/math.h>

#include "core/divider.h"
#include "sim/layer.h"

namespace bestiary::sim {

// What its neighbours do to a body, in the raw units of Fixed.
struct Pressure {
    std::int32_t x;  // Each overlap, away from that neighbour, summed.
    std::int32_t y;
    std::int32_t crowding;  // The sum of their lengths.

    void add(const Pressure& other) { *this = {x + other.x, y + other.y, crowding + other.crowding}; }
};

// Of some creatures, in the raw units of Fixed.
struct Extent {
    std::int32_t left = INT32_MAX;
    std::int32_t top = INT32_MAX;
    std::int32_t right = -INT32_MAX;
    std::int32_t bottom = -INT32_MAX;
    std::int32_t travel = 0;  // The bits of all their last moves, so no less than the longest.

    void add(const Extent& other) {
        *this = {std::min(left, other.left), std::min(top, other.top), std::max(right, other.right),
                 std::max(bottom, other.bottom), travel | other.travel};
    }
};

struct Cells {
    Divider per_cell;
    std::uint32_t mask = 0;    // The table's size, less 1.
    std::uint32_t stride = 0;  // From a cell to the one below.

    int line_at(std::int32_t raw) const { return per_cell(std::max(raw, 0) >> Fixed::fraction_bits); }
    std::uint32_t cell_at(int column, int row) const {
        return (static_cast<std::uint32_t>(row) * stride + static_cast<std::uint32_t>(column)) & mask;
    }
};

struct SpatialHash : Cells {
    // So that a vector may be loaded from the last creature on.
    static constexpr std::size_t padding = 16;

    bool fresh = false;
    Vec2 least;  // These two bound the positions.
    Vec2 most;
    Fixed travel;  // At least the longest move of the last tick, along an axis.
    Fixed slack;   // How far any has moved since this was made.

    std::vector<std::uint32_t> starts;  // By cell: where its creatures begin in the next four.
    std::vector<std::uint32_t> slots;
    std::vector<std::int32_t> xs;
    std::vector<std::int32_t> ys;
    std::vector<std::int32_t> radii;  // 0 for one that pushes nobody.
    std::vector<Pressure> pressures;
    std::vector<Extent> extents;  // By chunk, while it is made.

    // Calls `visit(begin, end)` for those in these cells of a row, among whom are some of far cells. The cells must be
    // fewer than the table has.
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

    // Calls `visit(index)` once for each whose position is from `low` to `high`, both included. Gives how many
    // creatures and rows it looked at.
    template <typename Visit>
    std::size_t each_within(Vec2 low, Vec2 high, Visit visit) const {
        low = {std::max(low.x, least.x), std::max(low.y, least.y)};
        high = {std::min(high.x, most.x), std::min(high.y, most.y)};
        if (high.x < low.x || high.y < low.y) return 0;
        const auto is_within = [&](std::size_t i) {
            return xs[i] >= low.x.raw && xs[i] <= high.x.raw && ys[i] >= low.y.raw && ys[i] <= high.y.raw;
        };
        const int left = line_at(low.x.raw), right = line_at(high.x.raw);
        const int top = line_at(low.y.raw), bottom = line_at(high.y.raw);
        if (std::int64_t{right - left + 1} * (bottom - top + 1) > mask) {
            for (std::size_t i = 0; i < slots.size(); ++i) {
                if (is_within(i)) visit(i);
            }
            return slots.size();
        }
        std::size_t looked_at = 0;
        for (int row = top; row <= bottom; ++row) {
            each_run(left, right, row, [&](std::size_t begin, std::size_t end) {
                looked_at += end - begin + 1;
                for (std::size_t i = begin; i < end; ++i) {
                    if (is_within(i) && line_at(ys[i]) == row) visit(i);
                }
            });
        }
        return looked_at;
    }
};

}  // namespace bestiary::sim
