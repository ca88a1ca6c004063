// Every run of frames gets a score for being one whole animation, and dynamic programming finds the division whose
// scores add up to the most. The weights were fitted to named animations that were laid end to end, and are rounded.
#include "tools/packs/sheets/animation_breaks.h"

#include <algorithm>
#include <set>
#include <utility>

#include "tools/packs/motion.h"

namespace bestiary::tools::packs {
namespace {

constexpr int max_divided_frames = 400;
constexpr int max_animation_frames = 20;
// A break at the end of a row is likelier than one elsewhere, even in a packed sheet.
constexpr double worth_of_row_end = 1;
// Another division must beat the rows by this much, and by this much more for each row.
constexpr double margin_over_rows = 2, margin_for_each_row = 0.75;

// Scores the break after `last`, in an animation that began at `first`.
double break_score(const Motion& motion, int first, int last) {
    // The sheet's end is as clear as a break can be.
    if (last + 1 == motion.size()) return 8;
    const Stance& next = motion.stance(last + 1);
    const double jump = motion.step(last).pixels;
    const double would_rather_loop = ramp(jump - motion.between(last, first).pixels, -0.7, 0.4);
    const double is_abrupt = ramp(jump, 0.55, 0.85);
    const double is_mid_swing = ramp(next.reach(), 0.15, 0.3);
    const double next_is_whole = ramp(next.mass, 0.5, 0.85);
    return 4.5 * would_rather_loop + 3 * is_abrupt - 2 * is_mid_swing + 1.5 * next_is_whole;
}

double animation_score(const Motion& motion, int first, int last) {
    const int frames = last - first + 1;
    double least_step = frames > 1 ? 1 : 0;
    for (int i = first; i < last; ++i) least_step = std::min(least_step, motion.step(i).pixels);
    const double looks_usual = ramp(std::ranges::max(motion.evidence(first, last)), -3, 4);
    const double begins_at_rest = 1 - motion.stance(first).from_rest.pixels;
    // Two frames that are nearly the same are mostly the end of one animation and the start of the next.
    const double never_stops = ramp(least_step, 0, 0.35);
    const double ends_in_effect = ramp(motion.stance(last).recolouring, 0.2, 0.85);
    return -13.5 + 3.5 * looks_usual + 4 * begins_at_rest + 3 * never_stops - 3 * ends_in_effect +
           2 * ramp(frames, 2, 5) - 3.5 * ramp(frames, 10, 20) + (frames % 2 == 0 ? 0.7 : 0) +
           break_score(motion, first, last);
}

// Whether the `length` frames from `first` on are the ones before them again, as a walk's second step is its first.
bool repeats(const Motion& motion, int first, int length) {
    double from_before = 0, from_next = 0;
    for (int i = first; i < first + length; ++i) {
        from_before += motion.between(i - length, i).outline;
        from_next += motion.step(i == first ? i : i - 1).outline;
    }
    return from_before < 0.6 * from_next;
}

}  // namespace

std::vector<int> animation_lengths(const std::vector<PoseLine>& rows, const Pose& rest) {
    std::vector<int> row_lengths;
    std::set<int> row_ends;
    PoseLine poses;
    for (const PoseLine& row : rows) {
        if (std::ssize(poses) + std::ssize(row) > max_divided_frames) break;
        poses.insert(poses.end(), row.begin(), row.end());
        row_ends.insert(static_cast<int>(poses.size()));
    }
    for (const PoseLine& row : rows) row_lengths.push_back(static_cast<int>(row.size()));
    if (row_ends.size() < rows.size()) return row_lengths;

    const Motion motion(std::move(poses), rest);
    const auto score = [&](int first, int end) {
        return animation_score(motion, first, end - 1) + (row_ends.contains(end) ? worth_of_row_end : 0);
    };
    // For each number of frames, the best total that they can have, and where their last animation then begins.
    std::vector<std::pair<double, int>> best(motion.size() + 1, {-1e9, 0});
    best[0].first = 0;
    for (int end = 2; end <= motion.size(); ++end) {
        for (int first = std::max(end - max_animation_frames, 0); first + 2 <= end; ++first)
            best[end] = std::max(best[end], {best[first].first + score(first, end), first});
    }
    double as_rows = margin_over_rows;
    for (int first = 0; const int end : row_ends)
        as_rows += score(std::exchange(first, end), end) + margin_for_each_row;
    if (best.back().first <= as_rows) return row_lengths;
    std::vector<int> lengths;
    for (int end = motion.size(); end > 0; end = best[end].second) {
        const int length = end - best[end].second;
        if (lengths.empty() || lengths.back() != length || !repeats(motion, end, length)) lengths.push_back(0);
        lengths.back() += length;
    }
    std::ranges::reverse(lengths);
    return lengths;
}

}  // namespace bestiary::tools::packs
