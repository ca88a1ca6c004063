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
    // Marks one more box, such as a body that has moved since.
    void add(const Box& box);

    // Returns false only if no such body overlaps the box.
    BESTIARY_HOT bool may_meet(const Box& box) const { return marks_under(box) != 0; }
    // Returns true only if a body meets no other in a move that covers `swept`, and needs no new mark after it.
    bool stays_alone(const Box& body, bool is_marked, const Box& swept) const {
        return marks_under(swept) == (is_marked ? 1U : 0U) && (!is_marked || cells_of(body) == cells_of(swept));
    }

private:
    struct Cells {
        int left, top, right, bottom;  // All are inclusive.

        bool operator==(const Cells&) const = default;
    };

    Cells cells_of(const Box& box) const {
        return {box.x.raw >> cell_bits_, box.y.raw >> cell_bits_, (box.x.raw + box.width.raw - 1) >> cell_bits_,
                (box.y.raw + box.height.raw - 1) >> cell_bits_};
    }
    std::size_t index_of(int column, int row) const {
        return static_cast<std::size_t>((row & mask_) << side_bits_ | (column & mask_));
    }
    std::uint8_t mark(int column, int row) const { return marks_[index_of(column, row)]; }
    // Returns the bitwise OR of the marks of the box's cells.
    BESTIARY_HOT unsigned marks_under(const Box& box) const {
        const auto [left, top, right, bottom] = cells_of(box);
        if (((right - left) | (bottom - top)) > 1) return marks_under_large(box);
        return mark(left, top) | mark(right, top) | mark(left, bottom) | mark(right, bottom);
    }
    unsigned marks_under_large(const Box& box) const;
    template <typename Visit>
    void each_index(const Box& box, Visit visit) const;

    std::vector<std::uint8_t> marks_;  // Each has one bit set for each of up to 8 boxes, from the lowest bit up.
    int cell_bits_ = 0;                // The side of a cell, in the raw units of Fixed, is 2 to this power.
    int side_bits_ = 0;                // The number of cells along each side is 2 to this power.
    int mask_ = 0;                     // That number, less 1.
};

// Draws the marks, if this kind has enough creatures for that to pay when they move. Otherwise it returns null.
SolidMarks* marks_for_moving(const Simulation& sim, KindId kind);

}  // namespace bestiary::sim
