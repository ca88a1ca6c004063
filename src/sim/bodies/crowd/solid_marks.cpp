#include "sim/bodies/crowd/solid_marks.h"

#include <algorithm>

#include "sim/collision/geometry.h"

namespace bestiary::sim {

template <typename Visit>
void SolidMarks::each_index(const Box& box, Visit visit) const {
    const auto [left, top, right, bottom] = cells_of(box);
    const int last_column = std::clamp(right, left, left + mask_), last_row = std::clamp(bottom, top, top + mask_);
    for (int row = top; row <= last_row; ++row) {
        for (int column = left; column <= last_column; ++column) visit(index_of(column, row));
    }
}

void SolidMarks::draw(const Simulation& sim) {
    constexpr std::size_t cells_for_each = 16;
    cell_bits_ = Fixed::fraction_bits + 3;
    while (1 << (cell_bits_ - Fixed::fraction_bits) < sim.game->tile_size) ++cell_bits_;
    side_bits_ = 6;
    for (const std::size_t wanted = count_solids(sim) * cells_for_each; std::size_t{1} << 2 * side_bits_ < wanted;)
        ++side_bits_;
    mask_ = (1 << side_bits_) - 1;
    marks_.assign(std::size_t{1} << 2 * side_bits_, 0);
    for (const KindId kind : sim.game->solid_kinds) {
        const Box body = sim.game->kind(kind).physics.box;
        for (const Slot slot : sim.all(kind)) {
            each_index(box_at(body, sim.creatures.position[slot]),
                       [marks = marks_.data()](std::size_t index) { marks[index] = 1; });
        }
    }
}

bool SolidMarks::any_marked(const Box& box) const {
    std::uint8_t any = 0;
    each_index(box, [&](std::size_t index) { any |= marks_[index]; });
    return any != 0;
}

std::size_t count_solids(const Simulation& sim) {
    std::size_t count = 0;
    for (const KindId kind : sim.game->solid_kinds) count += sim.all(kind).size();
    return count;
}

}  // namespace bestiary::sim
