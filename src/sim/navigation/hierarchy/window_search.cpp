#include "sim/navigation/hierarchy/window_search.h"

#include <algorithm>
#include <bit>

#include "sim/navigation/search.h"

namespace bestiary::sim {

void WindowSearch::begin(Point corner) {
    corner_ = corner;
    roomy = right = down = barred = onward = ends_ = seen_ = settled_ = {};
}

// Returns a bit for each of `steps` that the body can take to a cell that is not settled.
unsigned WindowSearch::steps_from(int x, int y) const {
    // These give the bits of the cell to the left, the cell itself and the cell to the right.
    const auto around = [x](std::uint64_t row) { return static_cast<unsigned>(x == 0 ? row << 1 : row >> (x - 1)); };
    const unsigned level = around(right[y]), here = around(roomy[y]);
    const unsigned above = y == 0 ? 0 : here & around(roomy[y - 1]);
    const unsigned below = y == side - 1 ? 0 : here & around(roomy[y + 1]);
    const auto bit = [](bool is_open, unsigned step) { return (is_open ? 1U : 0U) << step; };
    const unsigned open = bit((level & 2) != 0 && x < side - 1, 0) | bit((below & 6) == 6, 1) |
                          bit((down[y] >> x & 1) != 0 && y < side - 1, 2) | bit((below & 3) == 3, 3) |
                          bit((level & 1) != 0, 4) | bit((above & 3) == 3, 5) |
                          bit(y > 0 && (down[y - 1] >> x & 1) != 0, 6) | bit((above & 6) == 6, 7);
    const unsigned done = around(settled_[y]), done_above = around(settled_[std::max(y - 1, 0)]),
                   done_below = around(settled_[std::min(y + 1, side - 1)]);
    return open & ~((done >> 2 & 1) | (done_below >> 1 & 2) | (done_below << 1 & 4) | (done_below << 3 & 8) |
                    (done << 4 & 16) | (done_above << 5 & 0xe0));
}

bool WindowSearch::run(Point start, Point aim, int patience, int limit) {
    constexpr int patience_for_care = 256;
    start = start - corner_;
    aim = aim - corner_;
    const Point line = aim - start;
    const std::int64_t per_length = (std::int64_t{36} << 16) / (window_distance(line) + 1);
    // Overrating what is ahead spares most of the cells. Of the many paths that are then about equal, the one nearest
    // to the straight line is preferred, because it is the shortest once its corners have been cut.
    const int eighths = patience < patience_for_care ? 12 : 9;
    const auto rank_of = [&](Point cell, int cost) {
        const auto aside = std::abs((cell.x - start.x) * line.y - (cell.y - start.y) * line.x) * per_length >> 16;
        return (cost + static_cast<int>(window_distance(aim - cell) * eighths / 8 + aside)) / 2;
    };
    const int base = rank_of(start, 0) - ranks / 16;
    int lowest = ranks / 16, highest = lowest, settled = 0;
    std::uint16_t entries = 1;
    const auto first = static_cast<std::uint16_t>(start.y * side + start.x);
    entries_[tops_[lowest] = entries] = {first};
    costs_[first] = 0;
    settled_ = barred;
    cells_.clear();
    while (lowest <= highest && settled < limit) {
        if (tops_[lowest] == 0) {
            ++lowest;
            continue;
        }
        const int index = entries_[tops_[lowest]].cell;
        tops_[lowest] = entries_[tops_[lowest]].below;
        Point cell{index % side, index / side};
        if ((settled_[cell.y] >> cell.x & 1) != 0) continue;
        settled_[cell.y] |= std::uint64_t{1} << cell.x;
        if (((ends_[cell.y] | (++settled > patience ? onward[cell.y] : 0)) >> cell.x & 1) != 0) {
            for (cells_.push_back(cell); cell != start; cells_.push_back(cell))
                cell = cell - steps[arrivals_[cell.y * side + cell.x]];
            break;
        }
        for (unsigned free = steps_from(cell.x, cell.y); free != 0; free &= free - 1) {
            const int step = std::countr_zero(free), cost = costs_[index] + (step % 2 == 0 ? 12 : 17);
            const Point next = cell + steps[step];
            const auto there = static_cast<std::uint16_t>(next.y * side + next.x);
            if ((seen_[next.y] >> next.x & 1) != 0 && costs_[there] <= cost) continue;
            seen_[next.y] |= std::uint64_t{1} << next.x;
            costs_[there] = static_cast<std::uint16_t>(cost);
            arrivals_[there] = static_cast<std::uint8_t>(step);
            const int rank = std::clamp(rank_of(next, cost) - base, 0, ranks - 1);
            entries_[++entries] = {there, tops_[rank]};
            tops_[rank] = entries;
            lowest = std::min(lowest, rank);
            highest = std::max(highest, rank);
        }
    }
    std::fill(tops_.begin() + lowest, tops_.begin() + highest + 1, 0);
    return !cells_.empty();
}

// In each row, a body that fills a cell covers the columns from where it is one row earlier to where it is one later.
bool WindowSearch::is_straight(Point from, Point to) const {
    if (to.x < from.x) std::swap(from, to);
    const int run = to.x - from.x, rise = std::abs(to.y - from.y), sign = to.y < from.y ? -1 : 1;
    const int slope = rise == 0 ? run << 16 : (run << 16) / rise;
    for (int row = 0; row <= rise; ++row) {
        const int first = std::max(row - 1, 0) * slope >> 16, last = std::min(((row + 1) * slope + 0xffff) >> 16, run);
        const std::uint64_t covered = UINT64_MAX >> (side - 1 - last + first) << (from.x + first);
        if ((covered & ~roomy[from.y + sign * row]) != 0) return false;
    }
    return true;
}

bool WindowSearch::write_corners(Path& path, int left_out) {
    const auto end =
        static_cast<std::size_t>(std::min(has_reached_end() ? left_out : 0, static_cast<int>(cells_.size()) / 4));
    Point from = cells_.back(), turn = from;
    path.count = 0;
    const auto add = [&](Point cell) { path.waypoints[path.count++] = (from = cell) + corner_; };
    add(from);
    for (std::size_t i = cells_.size() - 1; i-- > end;) {
        const Point cell = cells_[i];
        if (i > end && cells_[i - 1] - cell == cell - cells_[i + 1]) continue;
        if (turn != from && !is_straight(from, cell)) add(turn);
        if (path.count == path.waypoints.size()) return false;
        turn = cell;
    }
    if (turn != from) add(turn);
    return end == 0 && has_reached_end();
}

}  // namespace bestiary::sim
