#include "sim/bodies/crowd/solid_marks.h"

#include <algorithm>

#include "sim/collision/geometry.h"
#include "sim/collision/nearby.h"

namespace bestiary::sim {
namespace {

std::size_t count_solids(const Simulation& sim) {
    std::size_t count = 0;
    for (const KindId kind : sim.game->solid_kinds) count += sim.all(kind).size();
    return count;
}

}  // namespace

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
        for (const Slot slot : sim.all(kind)) add(box_at(body, sim.creatures.position[slot]));
    }
}

void SolidMarks::add(const Box& box) {
    each_index(box, [marks = marks_.data()](std::size_t index) {
        marks[index] = static_cast<std::uint8_t>(marks[index] << 1 | 1);
    });
}

unsigned SolidMarks::marks_under_large(const Box& box) const {
    unsigned all = 0;
    each_index(box, [&](std::size_t index) { all |= marks_[index]; });
    return all;
}

SolidMarks* marks_for_moving(const Simulation& sim, KindId kind) {
    // Marking a solid creature costs much less than one search does.
    constexpr std::size_t marks_for_a_search = 8;
    const std::size_t movers = sim.all(kind).size();
    if (sim.game->solid_kinds.empty() || !sim.game->kind(kind).uses.moves || movers <= few_creatures ||
        movers * marks_for_a_search <= count_solids(sim))
        return nullptr;
    SolidMarks& marks = sim.scratch.of<SolidMarks>();
    marks.draw(sim);
    return &marks;
}

}  // namespace bestiary::sim
