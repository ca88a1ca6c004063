// The algorithm is global alignment by dynamic programming (Needleman-Wunsch), with a cost for opening a gap. It fills
// only a band of the table around the diagonal.
#include "history/carry_over/sequence_alignment.h"

#include <array>
#include <cstdint>
#include <map>

namespace bestiary::history {
namespace {

enum class AlignmentStep : std::uint8_t { pair, remove, insert };
constexpr std::size_t alignment_steps = 3;

// A cell of the table has one value for each step that can lead to it, because only the first step of a gap has a cost.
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
    constexpr int min_margin = 32, cells_in_margin = 1 << 16;
    const int margin = std::max(min_margin, cells_in_margin / (old_count + 1)), growth = new_count - old_count;
    return {new_count, std::min(growth, 0) - margin, std::max(growth, 0) + margin};
}

// Returns, for each cell, the first step of the best alignment of everything from there to the end.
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
            // The best score after each possible step, in the order of AlignmentStep.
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
                const auto best =
                    static_cast<std::size_t>(std::max_element(totals.begin(), totals.end()) - totals.begin());
                scores[j][last] = totals[best];
                steps[band.cell(i, j)][last] = static_cast<AlignmentStep>(best);
            }
        }
    }
    return steps;
}

}  // namespace

IndexMap align_sequences(int old_count, int new_count, const Similarity& similarity) {
    constexpr std::size_t max_cells = 1 << 24;
    const AlignmentBand band = band_for(old_count, new_count);
    if (old_count * band.width() > max_cells) return same_indices(old_count, new_count);

    const std::vector<ByLastStep<AlignmentStep>> steps = best_steps(old_count, band, similarity);
    IndexMap matches(old_count);
    AlignmentStep step = AlignmentStep::pair;
    for (int i = 0, j = 0; i < old_count && j < new_count;) {
        step = steps[band.cell(i, j)][static_cast<std::size_t>(step)];
        if (step == AlignmentStep::pair) matches[i] = j;
        if (step != AlignmentStep::insert) ++i;
        if (step != AlignmentStep::remove) ++j;
    }
    return matches;
}

IndexMap same_indices(int old_count, int new_count) {
    IndexMap matches(old_count);
    for (int i = 0; i < std::min(old_count, new_count); ++i) matches[i] = i;
    return matches;
}

void pair_equal_keys(IndexMap& matches, std::size_t new_count, const KeyOfItem& old_key, const KeyOfItem& new_key) {
    const IndexMap sources = inverse_of(matches, new_count);
    std::multimap<std::optional<std::uint64_t>, std::size_t> unpaired;
    for (std::size_t j = 0; j < new_count; ++j) {
        if (!sources[j]) unpaired.emplace(new_key(j), j);
    }
    for (std::size_t i = 0; i < matches.size(); ++i) {
        const std::optional<std::uint64_t> key = matches[i] ? std::nullopt : old_key(i);
        const auto same = unpaired.lower_bound(key);
        if (!key || same == unpaired.end() || same->first != key) continue;
        matches[i] = same->second;
        unpaired.erase(same);
    }
}

IndexMap inverse_of(const IndexMap& matches, std::size_t new_count) {
    IndexMap inverse(new_count);
    for (std::size_t i = 0; i < matches.size(); ++i) {
        if (matches[i]) inverse[*matches[i]] = i;
    }
    return inverse;
}

}  // namespace bestiary::history
