#include "sim/navigation/hierarchy/window_search.h"

#include <algorithm>
#include <bit>
#include <functional>

#include "sim/navigation/search.h"

namespace bestiary::sim {

void WindowSearch::begin(Point corner) {
    corner_ = corner;
    roomy = right = down = barred = ends_ = seen_ = settled_ = {};
}

// Returns a bit for each of `steps` that the body can take.
unsigned WindowSearch::steps_from(int x, int y) const {
    // These give the bits of the cell to the left, the cell itself and the cell to the right.
    const auto around = [x](std::uint64_t row) { return static_cast<unsigned>(x == 0 ? row << 1 : row >> (x - 1)); };
    const unsigned level = around(right[y]), here = around(roomy[y]);
    const unsigned above = y == 0 ? 0 : here & around(roomy[y - 1]);
    const unsigned below = y == side - 1 ? 0 : here & around(roomy[y + 1]);
    const auto bit = [](bool is_open, unsigned step) { return (is_open ? 1U : 0U) << step; };
    return bit((level & 2) != 0 && x < side - 1, 0) | bit((below & 6) == 6, 1) |
           bit((down[y] >> x & 1) != 0 && y < side - 1, 2) | bit((below & 3) == 3, 3) | bit((level & 1) != 0, 4) |
           bit((above & 3) == 3, 5) | bit(y > 0 && (down[y - 1] >> x & 1) != 0, 6) | bit((above & 6) == 6, 7);
}

bool WindowSearch::run(Point start, Point aim, int limit) {
    start = start - corner_;
    aim = aim - corner_;
    const Point line = aim - start;
    const std::int64_t per_length = (std::int64_t{36} << 16) / (window_distance(line) + 1);
    settled_ = barred;
    open_.clear();
    // Overrating what is ahead by an eighth spares most of the cells. Of the many paths that are then about equal, the
    // one nearest to the straight line is preferred, because it is the shortest once its corners have been cut.
    const auto offer = [&](Point cell, unsigned cost, unsigned step) {
        const std::uint64_t bit = std::uint64_t{1} << cell.x;
        const auto index = static_cast<std::size_t>(cell.y * side + cell.x);
        if ((settled_[cell.y] & bit) != 0 || ((seen_[cell.y] & bit) != 0 && costs_[index] <= cost)) return;
        seen_[cell.y] |= bit;
        costs_[index] = static_cast<std::uint16_t>(cost);
        arrivals_[index] = static_cast<std::uint8_t>(step);
        const std::uint64_t ahead = window_distance(aim - cell);
        const std::uint64_t aside = std::abs((cell.x - start.x) * line.y - (cell.y - start.y) * line.x) * per_length;
        open_.push_back((cost + ahead + ahead / 8 + (aside >> 16)) << 32 | (UINT16_MAX - cost) << 16 | index);
        std::push_heap(open_.begin(), open_.end(), std::greater());
    };
    offer(start, 0, 0);
    while (!open_.empty() && limit > 0) {
        std::pop_heap(open_.begin(), open_.end(), std::greater());
        const auto index = static_cast<std::uint16_t>(open_.back());
        open_.pop_back();
        Point cell{index % side, index / side};
        const std::uint64_t bit = std::uint64_t{1} << cell.x;
        if ((settled_[cell.y] & bit) != 0) continue;
        settled_[cell.y] |= bit;
        --limit;
        if ((ends_[cell.y] & bit) != 0) {
            for (cells_.assign(1, cell); cell != start; cells_.push_back(cell))
                cell = cell - steps[arrivals_[cell.y * side + cell.x]];
            return true;
        }
        for (unsigned free = steps_from(cell.x, cell.y); free != 0; free &= free - 1) {
            const int step = std::countr_zero(free);
            offer(cell + steps[step], costs_[index] + (step % 2 == 0 ? 12 : 17), step);
        }
    }
    return false;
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
    const auto end = static_cast<std::size_t>(std::min(left_out, static_cast<int>(cells_.size()) / 4));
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
    return end == 0;
}

}  // namespace bestiary::sim
