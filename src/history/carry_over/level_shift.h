// Maps cells and positions between two versions of a level, after rows and columns were inserted or removed.
#pragma once

#include "history/carry_over/grid_alignment.h"
#include "model/game.h"

namespace bestiary::history {

class LevelShift {
public:
    // The game must outlive the LevelShift.
    LevelShift(const GridAlignment& alignment, Size new_size, const Game& game);

    bool moves_anything() const;
    // Returns nothing if the cell was removed.
    std::optional<Point> new_cell(Point old) const;
    // A position in a removed row or column goes to the last surviving one before it, or to the first of the new level
    // if there is none.
    Vec2 new_position(Vec2 old) const;
    // Returns where something goes that is attached to a cell, even one that was removed or lies outside the level.
    Point new_corner(Point old) const;
    // Returns nothing if the position is in an inserted row or column.
    std::optional<Vec2> old_position(Vec2 now) const;

private:
    // The mapping along one axis. A line is a column or a row.
    struct Lines {
        Lines(IndexMap matches, int new_count);

        IndexMap forward;         // The new index of each old line.
        IndexMap backward;        // The old index of each new line.
        std::vector<int> shifts;  // For each old line, how many tiles its contents move.
    };

    Lines columns_;
    Lines rows_;
    const Game* game_;
};

}  // namespace bestiary::history
