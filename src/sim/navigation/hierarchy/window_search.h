// Finds a path within a window of 64 by 64 cells, with A*. A row of the window is one word, with the leftmost cell in
// the lowest bit, so the search needs no memory but its own.
#pragma once

#include <array>
#include <vector>

#include "sim/state/simulation.h"

namespace bestiary::sim {

// Returns the octile distance, in units of which a straight step has 12 and a diagonal one 17.
inline std::uint32_t window_distance(Point offset) {
    const auto x = static_cast<std::uint32_t>(std::abs(offset.x)), y = static_cast<std::uint32_t>(std::abs(offset.y));
    return 12 * std::max(x, y) + 5 * std::min(x, y);
}

class WindowSearch {
public:
    static constexpr int side = 64;
    using Rows = std::array<std::uint64_t, side>;

    // Moves the window's top left cell to `corner`, and empties it. All other cells are named as in the level.
    void begin(Point corner);
    bool holds(Point cell) const {
        return static_cast<unsigned>((cell.x - corner_.x) | (cell.y - corner_.y)) < static_cast<unsigned>(side);
    }
    // Lets a path end at this cell, which must be in the window.
    void add_end(Point cell) { ends_[cell.y - corner_.y] |= std::uint64_t{1} << (cell.x - corner_.x); }

    // Searches for the end through which the way from `start` to `aim` is about the shortest. It returns false if it
    // has found none after looking at `limit` cells. After `patience` cells, any cell of `onward` will do for an end.
    // The less patience it has, the greedier it is.
    bool run(Point start, Point aim, int patience, int limit);
    // Writes the corners of the path that was found to the waypoints, without its last `left_out` cells unless it is
    // short. It returns false if the waypoints stop before the end.
    bool write_corners(Path& path, int left_out);

    Rows roomy{};   // The cells with nothing at all in them. Only those are crossed at a slant.
    Rows right{};   // The cells from which the body can step to the right.
    Rows down{};    // The cells from which the body can step down.
    Rows barred{};  // The cells that the path must keep out of.
    Rows onward{};  // The cells at which a path has got somewhere, even if it is not at an end.

private:
    // The open set has a stack of entries for each rank.
    static constexpr int ranks = 8192;
    struct Entry {
        std::uint16_t cell = 0;
        std::uint16_t below = 0;  // An index into `entries_`, or 0 at the bottom of a stack.
    };

    bool has_reached_end() const { return (ends_[cells_.front().y] >> cells_.front().x & 1) != 0; }
    unsigned steps_from(int x, int y) const;
    bool is_straight(Point from, Point to) const;

    Point corner_;
    Rows ends_{};
    Rows seen_{};
    Rows settled_{};
    std::array<std::uint16_t, std::size_t{side} * side> costs_{};    // These count only for cells that have been seen.
    std::array<std::uint8_t, std::size_t{side} * side> arrivals_{};  // The step that led to each cell.
    std::array<std::uint16_t, ranks> tops_{};                        // By rank: an index into `entries_`, or 0.
    std::array<Entry, std::size_t{8} * side * side> entries_{};
    std::vector<Point> cells_;  // The path, from its end to its start.
};

}  // namespace bestiary::sim
