// Finds which tiles of a level a player character can reach, for `bestiary check`.
#pragma once

#include "sim/collision/collision_map.h"
#include "tools/check/rule_index.h"

namespace bestiary::tools {

// Calls `visit(index)` for each of the level's cells that the box overlaps. Cells are numbered row by row.
template <typename Visit>
void each_cell_in(const CollisionMap& map, const Box& box, Visit visit) {
    const auto [columns, rows] = map.size_in_tiles();
    const int right = std::min(map.line_at_raw(box.right().raw - 1), columns - 1);
    const int bottom = std::min(map.line_at_raw(box.bottom().raw - 1), rows - 1);
    for (int row = std::max(map.line_at(box.y), 0); row <= bottom; ++row) {
        for (int column = std::max(map.line_at(box.x), 0); column <= right; ++column)
            visit(static_cast<std::size_t>(row) * columns + column);
    }
}

// Returns, for each cell of the level, whether a platformer can reach into it by walking, climbing and jumping. Returns
// nothing if the level is too big to search, or if rules can change how it jumps. The search builds its graph in the
// world's state, so it takes a world of its own. A quick search tries only plain jumps. This is defined in
// reachable.cpp.
std::optional<std::vector<bool>> cells_within_jumps(World world, Slot platformer, bool is_quick = false);
// Like `cells_within_jumps`, but for the abilities that the platformer has now. Every solid creature is taken to open,
// apart from `walls`.
std::optional<std::vector<bool>> cells_within_present_jumps(World world, Slot platformer, std::span<const Slot> walls,
                                                            bool is_quick = false);
// Returns the body of a pickup or an exit, stretched down to where it will fall.
Box resting_body_of(const Simulation& sim, Slot slot);

// A flood fill of the tiles that a body could reach if it could fly. Solid creatures that may open, break or move, such
// as doors and crates, do not block it. Shaped tiles block only the borders between tiles that the body cannot cross,
// so the area may be too big but is never too small.
class WalkableArea {
public:
    WalkableArea(const Simulation& sim, const RuleIndex& rules, Slot walker);

    // Removes from the area each cell that is false in `cells`.
    void limit_to(const std::vector<bool>& cells);

    // False if the body starts in a wall, or outside the level. The area is then empty.
    bool has_start() const { return positions_ > 0; }
    // Whether the body cannot move by even one tile.
    bool is_one_spot() const { return positions_ == 1; }
    // How many tiles without a wall are inside the area, and how many outside it.
    std::int64_t tiles_inside() const { return tiles_inside_; }
    std::int64_t tiles_outside() const { return open_tiles_ - tiles_inside_; }
    bool covers(std::size_t cell) const { return (cells_[cell] & covered) != 0; }
    // Whether the box is in the area, or within half a tile of it, as a lever on a wall is.
    bool is_near(const Box& box) const;

private:
    // These are bit flags. The body can overlap a `covered` cell, and its top left corner can be in a `visited` one.
    enum Cell : std::uint8_t { wall = 1, covered = 2, visited = 4, partly_wall = 8 };

    std::size_t index_of(Point tile) const { return static_cast<std::size_t>(tile.y) * size_in_tiles_.width + tile.x; }
    void add_fixed_solid(const Box& solid, const Box& body);
    bool is_open(const Rect& tiles) const;
    bool can_cross(Point from, Point to) const;
    void cover(const Rect& tiles);
    void flood(Point start);

    CollisionMap map_;
    Size size_in_tiles_;
    Size span_;  // The body's size, in whole tiles.
    Box body_;   // Relative to the point whose tile is its position: its centre if it fits in one tile, or else its
                 // corner.
    bool has_shapes_;
    std::vector<std::uint8_t> cells_;
    std::int64_t positions_ = 0;  // How many cells have been visited.
    std::int64_t tiles_inside_ = 0;
    std::int64_t open_tiles_ = 0;
};

}  // namespace bestiary::tools
