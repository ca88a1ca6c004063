// Rows and columns are each aligned as a sequence. Two rows can be compared cell by cell only once the columns are
// aligned, and the reverse. So one axis is first aligned roughly, by what its lines hold and how that is spaced, and
// then each axis in turn is aligned with the help of the other.
#include "history/carry_over/grid_alignment.h"

#include <array>
#include <tuple>
#include <utility>

#include "core/sort.h"
#include "history/carry_over/sequence_alignment.h"

namespace bestiary::history {
namespace {

// One landmark outweighs one gap but not two, so moving a single creature is not taken for a moved row.
constexpr int landmark_weight = alignment_gap_cost + 2;
constexpr int tile_weight = landmark_weight / 2;

// The tiles and landmarks of one line (a row or a column), hashed into a fixed number of buckets so that long lines are
// as quick to compare as short ones.
class LineHistogram {
public:
    void add(std::uint64_t identity, std::size_t position, int weight) {
        // The multipliers are odd and have well-mixed bits, so the top bits depend on all of the input.
        std::uint64_t hash = (identity + position) * 0x9e37'79b9'7f4a'7c15;
        hash = (hash ^ hash >> 32) * 0xd6e8'feb8'6659'fd93;
        weights_[hash >> (64 - bucket_bits)] += weight;
    }

    int overlap(const LineHistogram& other) const {
        int sum = 0;
        for (std::size_t i = 0; i < weights_.size(); ++i) sum += std::min(weights_[i], other.weights_[i]);
        return sum;
    }

private:
    static constexpr int bucket_bits = 7;
    std::array<int, 1 << bucket_bits> weights_{};
};

int line_count(const LevelLayout& layout, GridAxis axis) {
    return axis == GridAxis::columns ? layout.size_in_tiles.width : layout.size_in_tiles.height;
}

// Calls `visit(line, position along it, identity, weight)` for each tile that is not empty, and then for each
// landmark. Within a line, tiles come in order of position, and so do landmarks.
template <typename Visit>
void each_feature(const LevelLayout& layout, GridAxis axis, Visit visit) {
    const auto visit_cell = [&](Point cell, std::uint64_t identity, int weight) {
        axis == GridAxis::columns ? visit(cell.x, cell.y, identity, weight) : visit(cell.y, cell.x, identity, weight);
    };
    auto cell = layout.cells.begin();
    for (int y = 0; cell != layout.cells.end(); ++y) {
        for (int x = 0; x < layout.size_in_tiles.width; ++x, ++cell) {
            if (layout.tiles[*cell] != 0) visit_cell({x, y}, layout.tiles[*cell], tile_weight);
        }
    }
    std::vector<Landmark> sorted = layout.landmarks;
    compact_sort(sorted.begin(), sorted.end(), [](const Landmark& a, const Landmark& b) {
        return std::tie(a.cell.y, a.cell.x, a.identity) < std::tie(b.cell.y, b.cell.x, b.identity);
    });
    for (const Landmark& mark : sorted) visit_cell(mark.cell, mark.identity, landmark_weight);
}

// Describes each line without knowing how the other axis is aligned. Half of a feature's weight is for what it is, and
// half is for its distance from the previous feature in the line.
std::vector<LineHistogram> histograms_by_spacing(const LevelLayout& layout, GridAxis axis) {
    std::vector<LineHistogram> lines(line_count(layout, axis));
    std::vector<int> last_tile(lines.size(), -1), last_landmark = last_tile;
    each_feature(layout, axis, [&](int line, int along, std::uint64_t identity, int weight) {
        const int last = std::exchange((weight == tile_weight ? last_tile : last_landmark)[line], along);
        lines[line].add(identity, 0, weight / 2);
        lines[line].add(identity, last < 0 ? 0 : along - last + 1, weight / 2);
    });
    return lines;
}

// Describes each line by what it holds at each position. `crossing` gives the new index of each line of the other axis,
// or nothing for one that only this version has.
std::vector<LineHistogram> histograms_by_position(const LevelLayout& layout, GridAxis axis, const IndexMap& crossing) {
    std::vector<LineHistogram> lines(line_count(layout, axis));
    each_feature(layout, axis, [&](int line, int along, std::uint64_t identity, int weight) {
        if (crossing[along]) lines[line].add(identity, *crossing[along], weight);
    });
    return lines;
}

IndexMap align_lines(const std::vector<LineHistogram>& old, const std::vector<LineHistogram>& now) {
    return align_sequences(static_cast<int>(old.size()), static_cast<int>(now.size()),
                           [&](int i, int j) { return old[i].overlap(now[j]); });
}

GridAxis other_axis(GridAxis axis) { return axis == GridAxis::columns ? GridAxis::rows : GridAxis::columns; }

}  // namespace

GridAlignment align_grids(const LevelLayout& old, const LevelLayout& now, GridAxis first) {
    GridAlignment alignment;
    const auto lines = [&](GridAxis axis) -> IndexMap& {
        return axis == GridAxis::columns ? alignment.columns : alignment.rows;
    };
    lines(first) = align_lines(histograms_by_spacing(old, first), histograms_by_spacing(now, first));
    for (const GridAxis axis : {other_axis(first), first, other_axis(first)}) {
        const IndexMap& crossing = lines(other_axis(axis));
        IndexMap surviving(line_count(now, other_axis(axis)));
        for (const std::optional<std::size_t>& match : crossing) {
            if (match) surviving[*match] = match;
        }
        lines(axis) =
            align_lines(histograms_by_position(old, axis, crossing), histograms_by_position(now, axis, surviving));
    }
    return alignment;
}

}  // namespace bestiary::history
