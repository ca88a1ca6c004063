// Where the places of a level went when rows and columns were inserted into it or removed from it.
#pragma once

#include "history/carry_over/grid_alignment.h"
#include "model/game.h"

namespace bestiary::history {

// The cell that a position belongs to, clamped to the grid. In the side view a position is at the feet, which lie on
// the top edge of the cell below.
Point cell_of_position(Vec2 position, Size grid, const Game& game);

class LevelShift {
public:
    // The game must outlive this.
    LevelShift(const GridAlignment& alignment, Size new_grid, const Game& game);

    bool moves_anything() const;
    // Nothing if the cell was removed.
    std::optional<Point> new_cell(Point old) const;
    // A position in a removed row or column goes to the one before it.
    Vec2 new_position(Vec2 old) const;
    // Nothing if the position is in an inserted row or column.
    std::optional<Vec2> old_position(Vec2 now) const;

private:
    // The columns, or the rows.
    struct Lines {
        Lines(recording::Places places, int new_count);

        recording::Places forward;   // By old line.
        recording::Places backward;  // By new line.
        std::vector<int> shifts;     // By old line: how many tiles what stands in it moves.
    };

    Lines columns_;
    Lines rows_;
    const Game* game_;
};

}  // namespace bestiary::history
