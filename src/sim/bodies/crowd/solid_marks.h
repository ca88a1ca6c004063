// A coarse picture of where solid creatures are. It lets most of a crowd learn that none is in their way without
// searching for one. Its cells wrap round, so its size follows the number of solid creatures and not that of the level.
#pragma once

#include <cstdint>
#include <vector>

#include "sim/state/simulation.h"

namespace bestiary::sim {

class SolidMarks {
public:
    // Marks the body of every creature that can be solid, where it is now.
    void draw(const Simulation& sim);

    // Returns false only if no such body overlaps the box.
    BESTIARY_HOT bool may_meet(const Box& box) const {
        const auto [left, top, right, bottom] = cells_of(box);
        if (((right - left) | (bottom - top)) > 1) return any_marked(box);
        return (mark(left, top) | mark(right, top) | mark(left, bottom) | mark(right, bottom)) != 0;
    }

private:
    struct Cells {
        int left, top, right, bottom;  // All are inclusive.
    };

    Cells cells_of(const Box& box) const {
        return {box.x.raw >> cell_bits_, box.y.raw >> cell_bits_, (box.x.raw + box.width.raw - 1) >> cell_bits_,
                (box.y.raw + box.height.raw - 1) >> cell_bits_};
    }
    std::size_t index_of(int column, int row) const {
        return static_cast<std::size_t>((row & mask_) << side_bits_ | (column & mask_));
    }
    std::uint8_t mark(int column, int row) const { return marks_[index_of(column, row)]; }
    bool any_marked(const Box& box) const;
    template <typename Visit>
    void each_index(const Box& box, Visit visit) const;

    std::vector<std::uint8_t> marks_;
    int cell_bits_ = 0;  // The side of a cell, in the raw units of Fixed, is 2 to this power.
    int side_bits_ = 0;  // The number of cells along each side is 2 to this power.
    int mask_ = 0;       // That number, less 1.
};

// Returns how many creatures can be solid.
std::size_t count_solids(const Simulation& sim);

}  // namespace bestiary::sim
