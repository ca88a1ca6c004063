// Global alignment by dynamic programming, with a cost for opening a gap, within a band around the diagonal.
#include "history/carry_over/sequence_alignment.h"

#include <array>
#include <cstdint>

namespace bestiary::history {
namespace {

enum class AlignmentStep : std::uint8_t { pair, remove, insert };
constexpr std::size_t alignment_steps = 3;

// One for each step that may have led to a cell of the table, since only the first step of a gap has a cost.
template <typename T>
using ByLastStep = std::array<T, alignment_steps>;

// The table has a cell for each old index i and each new index j with `lowest <= j - i <= highest`.
struct AlignmentBand {
    int new_count = 0;
    int lowest = 0;
    int highest = 0;

    int first(int i) const { return std::max(i + lowest, 0); }
    int last(int i) const { return std::min(i + highest, new_count); }
    std::size_t width() const { return static_cast<std::size_t>(std::min(highest - lowest, new_count)) + 1; }
    std::size_t cell(int i, int j) const { return static_cast<std::size_t>(i) * width() + (j - first(i)); }
};

// Short sequences are compared in full. In long ones an item may move only a little further than the lengths differ,
// which keeps the time linear.
AlignmentBand band_for(int old_count, int new_count) {
    constexpr int least_margin = 32, cells_in_margin = 1 << 16;
    const int margin = std::max(least_margin, cells_in_margin / (old_count + 1)), growth = new_count - old_count;
    return {new_count, std::min(growth, 0) - margin, std::max(growth, 0) + margin};
}

// For each cell, the first step of the best alignment of everything from there to the end.
std::vector<ByLastStep<AlignmentStep>> best_steps(int old_count, const AlignmentBand& band,
                                                  const Similarity& similarity) {
    constexpr std::int64_t impossible = INT64_MIN / 2;
    std::vector<ByLastStep<AlignmentStep>> steps((old_count + 1) * band.width());
    std::vector<ByLastStep<std::int64_t>> scores(band.new_count + 1), next_scores = scores;
    for (int i = old_count; i >= 0; --i) {
        std::swap(scores, next_scores);
        for (int j = band.last(i); j >= band.first(i); --j) {
            const bool has_old = i < old_count, has_new = j < band.new_count;
            if (!has_old && !has_new) continue;
            // In the order of AlignmentStep.
            const ByLastStep<std::int64_t> after{
                has_old && has_new ? similarity(i, j) + next_scores[j + 1][0] : impossible,
                has_old && j >= band.first(i + 1) ? next_scores[j][1] : impossible,
                j < band.last(i) ? scores[j + 1][2] : impossible};
            const bool is_at_an_end = (i == 0 && j == 0) || !has_old || !has_new;
            for (std::size_t last = 0; last < alignment_steps; ++last) {
                ByLastStep<std::int64_t> totals = after;
                for (std::size_t gap = 1; gap < alignment_steps; ++gap) {
                    if (gap != last) totals[gap] -= alignment_gap_cost - (is_at_an_end ? 1 : 0);
                }
                const auto best = static_cast<std::size_t>(std::ranges::max_element(totals) - totals.begin());
                scores[j][last] = totals[best];
                steps[band.cell(i, j)][last] = static_cast<AlignmentStep>(best);
            }
        }
    }
    return steps;
}

}  // namespace

recording::Places align_sequences(int old_count, int new_count, const Similarity& similarity) {
    constexpr std::size_t most_cells = 1 << 24;
    const AlignmentBand band = band_for(old_count, new_count);
    if (old_count * band.width() > most_cells) return same_indices(old_count, new_count);

    const std::vector<ByLastStep<AlignmentStep>> steps = best_steps(old_count, band, similarity);
    recording::Places places(old_count);
    AlignmentStep step = AlignmentStep::pair;
    for (int i = 0, j = 0; i < old_count && j < new_count;) {
        step = steps[band.cell(i, j)][static_cast<std::size_t>(step)];
        if (step == AlignmentStep::pair) places[i] = j;
        if (step != AlignmentStep::insert) ++i;
        if (step != AlignmentStep::remove) ++j;
    }
    return places;
}

recording::Places same_indices(int old_count, int new_count) {
    recording::Places places(old_count);
    for (int i = 0; i < std::min(old_count, new_count); ++i) places[i] = i;
    return places;
}

recording::Places inverse_of(const recording::Places& places, std::size_t new_count) {
    recording::Places inverse(new_count);
    for (std::size_t i = 0; i < places.size(); ++i) {
        if (places[i]) inverse[*places[i]] = i;
    }
    return inverse;
}

}  // namespace bestiary::history
