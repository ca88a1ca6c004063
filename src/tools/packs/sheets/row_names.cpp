// The other animations are judged by how they differ from the creature at rest, so the few likeliest resting rows are
// each tried. For each, the names are given out together, so that their evidence adds up to the most.
#include "tools/packs/sheets/row_names.h"

#include <algorithm>
#include <array>
#include <functional>
#include <numeric>
#include <optional>
#include <tuple>

#include "tools/packs/motion.h"

namespace bestiary::tools::packs {
namespace {

constexpr std::size_t purposes = std::size(purpose_names);
constexpr std::size_t max_rivals = 4;
constexpr std::size_t max_compared_rows = 24;
// What it is worth to give a purpose no row. Idle stands in for a missing attack, hurt or death, which is better than a
// wrong row. A creature that slides about without walking looks worse, so a walk needs less evidence.
constexpr std::array<double, purposes> worth_of_none{-3, -4, -0.75, 0, -0.5};

using Evidence = std::array<double, purposes>;

// Artists mostly begin with standing and walking, put the plainest attack before the others, and end with the death.
Evidence evidence_of_place(std::size_t row, std::size_t rows) {
    const double place = 1.0 * row / (rows - 1);
    return {row == 0 ? 2 : -place, (row == 1 ? 1.5 : 0.5) - 2 * place, row == 0 ? -0.5 : 0.5 - place,
            row < 2 ? -2 : place - 0.5, row == 0 ? -5 : 2 * place - 1};
}

// Other animations begin and end at rest. Returns, for each row, how like their ends its first frame is on average.
std::vector<double> likeness_to_ends(const std::vector<PoseLine>& rows) {
    std::vector<double> result;
    const std::size_t compared = std::min(rows.size(), max_compared_rows);
    for (const PoseLine& row : rows) {
        double sum = 0, count = 0;
        for (std::size_t i = 0; i < compared; ++i) {
            if (&rows[i] == &row) continue;
            sum += 1 - std::min(difference_in_place(row[0], rows[i].front()).pixels,
                                difference_in_place(row[0], rows[i].back()).pixels);
            ++count;
        }
        result.push_back(sum / count);
    }
    return result;
}

// Returns the few rows that have the most evidence for a purpose, with the best first.
std::vector<int> rivals_for(std::size_t purpose, const std::vector<Evidence>& evidence) {
    std::vector<int> rows(evidence.size());
    std::iota(rows.begin(), rows.end(), 0);
    std::ranges::stable_sort(rows, std::greater(), [&](int row) { return evidence[row][purpose]; });
    rows.resize(std::min(rows.size(), max_rivals));
    return rows;
}

// A row for each purpose, or -1.
struct Casting {
    std::array<int, purposes> rows{-1, -1, -1, -1, -1};
    double worth = 0;

    bool uses(int row) const { return std::ranges::count(rows, row) > 0; }
};

// Returns the best way to give out the purposes from `purpose` on.
Casting best_casting(Casting so_far, std::size_t purpose, const std::vector<Evidence>& evidence) {
    if (purpose == purposes) return so_far;
    Casting best = best_casting({so_far.rows, so_far.worth + worth_of_none[purpose]}, purpose + 1, evidence);
    for (const int row : rivals_for(purpose, evidence)) {
        if (so_far.uses(row) || evidence[row][purpose] <= worth_of_none[purpose]) continue;
        Casting with{so_far.rows, so_far.worth + evidence[row][purpose]};
        with.rows[purpose] = row;
        if (const Casting own = best_casting(with, purpose + 1, evidence); own.worth > best.worth) best = own;
    }
    return best;
}

}  // namespace

std::vector<RowName> guess_row_names(const std::vector<PoseLine>& rows) {
    if (rows.size() == 1) return {{"walk"}};
    const std::vector<double> ends = likeness_to_ends(rows);
    const double likest = std::ranges::max(ends);
    const auto evidence_from = [&](const auto& rest_for) {
        std::vector<Evidence> all;
        for (std::size_t row = 0; row < rows.size(); ++row) {
            Evidence own = Motion(rows[row], rest_for(row)).evidence();
            std::ranges::transform(own, evidence_of_place(row, rows.size()), own.begin(), std::plus());
            own[0] -= 2.5 * ramp(likest - ends[row], 0, 0.25);
            all.push_back(own);
        }
        return all;
    };
    const std::vector<Evidence> alone = evidence_from([&](std::size_t row) -> const Pose& { return rows[row][0]; });
    std::optional<Casting> best;
    std::vector<Evidence> evidence;
    for (const int resting : rivals_for(0, alone)) {
        std::vector<Evidence> own = evidence_from([&](std::size_t) -> const Pose& { return rows[resting][0]; });
        for (std::size_t row = 0; row < rows.size(); ++row) own[row][0] = alone[row][0];
        const Casting stands = best_casting({{resting, -1, -1, -1, -1}, alone[resting][0]}, 1, own);
        // A creature that flies or crawls may never stand still, and is then at rest as it walks.
        const Casting moves = best_casting({{-1, resting, -1, -1, -1}, worth_of_none[0] + own[resting][1]}, 2, own);
        const Casting& better = moves.worth > stands.worth ? moves : stands;
        if (!best || better.worth > best->worth) std::tie(best, evidence) = std::pair(better, std::move(own));
    }
    // A row that is left over and looks like nothing else is a better stand or walk than none.
    for (const auto& [purpose, least] : {std::pair(1, -10), {0, -4}}) {
        for (const int row : rivals_for(purpose, evidence)) {
            const bool is_plain = *std::max_element(evidence[row].begin() + 2, evidence[row].end()) < -1;
            if (best->rows[purpose] < 0 && !best->uses(row) && rows[row].size() > 1 && is_plain &&
                evidence[row][purpose] > least)
                best->rows[purpose] = row;
        }
    }
    std::vector<RowName> names(rows.size());
    for (std::size_t purpose = 0; purpose < purposes; ++purpose) {
        const int row = best->rows[purpose];
        if (row < 0) continue;
        const auto is_close = [&](int other) {
            return !best->uses(other) && evidence[other][purpose] > evidence[row][purpose] - 1;
        };
        names[row] = {purpose_names[purpose],
                      evidence[row][purpose] < 0.5 || std::ranges::any_of(rivals_for(purpose, evidence), is_close)};
    }
    return names;
}

}  // namespace bestiary::tools::packs
