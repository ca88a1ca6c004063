// The part of a level that walls let a body get to, if it could also fly. Doors and crates count as open.
#pragma once

#include <vector>

#include "sim/collision/collision_map.h"
#include "tools/check/rule_index.h"

namespace bestiary::tools {

class WalkableArea {
public:
    WalkableArea(const Simulation& sim, const RuleIndex& rules, Slot walker);

    // Leaves out the cells that are not among these.
    void limit_to(const std::vector<bool>& cells);

    // False if the body starts in a wall, or outside the level. The area is then empty.
    bool has_start() const { return positions_ > 0; }
    // Whether the body cannot move by even one tile.
    bool is_one_spot() const { return positions_ == 1; }
    // How many tiles without a wall are inside the area, and how many outside it.
    std::int64_t tiles_inside() const { return tiles_inside_; }
    std::int64_t tiles_outside() const { return open_tiles_ - tiles_inside_; }
    // Whether the box is in the area, or within half a tile of it, as a lever on a wall is.
    bool is_near(const Box& box) const;

private:
    enum Cell : std::uint8_t { wall = 1, covered = 2, visited = 4 };

    std::size_t index_of(Point tile) const { return static_cast<std::size_t>(tile.y) * grid_.width + tile.x; }
    void add_fixed_solid(const Box& solid, const Box& body);
    bool is_open(const Rect& tiles) const;
    void cover(const Rect& tiles);
    void flood(Point start);

    CollisionMap terrain_;
    Size grid_;
    int tile_;
    Size span_;  // Of the body, in whole tiles.
    std::vector<std::uint8_t> cells_;
    std::int64_t positions_ = 0;
    std::int64_t tiles_inside_ = 0;
    std::int64_t open_tiles_ = 0;
};

}  // namespace bestiary::tools
