#include "history/carry_over/level_recovery.h"

#include <algorithm>
#include <map>

#include "core/hash.h"
#include "core/sort.h"
#include "history/carry_over/level_shift.h"
#include "sim/systems/tiles.h"

namespace bestiary::history {
namespace {

// A run of `count` lines (rows or columns) that was inserted before the old line `at`. A negative count means that
// lines were removed, starting at `at`.
struct LineRun {
    int at = 0;
    int count = 0;

    // Returns how far the run moves an old line. A removed line is assumed to equal the one before it.
    int shift_of(int old) const { return old < at ? 0 : std::max(count, at - old - 1); }
};

// A guess at the edit along one axis.
struct LineGuess {
    LineRun first;
    LineRun second;

    int new_index(int old) const { return std::max(old + first.shift_of(old) + second.shift_of(old), 0); }
};

// Lists ways to add `added` lines, or to remove lines if it is negative, with the likeliest first: at the edges, then
// in one run, and then in two runs.
std::vector<LineGuess> guess_lines(int old_count, int added, std::size_t max_guesses) {
    std::vector<LineGuess> guesses;
    const int step = added < 0 ? -1 : 1;
    const auto last_start = [&](int count) { return old_count + std::min(count, 0); };
    for (int first = 0; first != added + step; first += step)
        guesses.push_back({{0, first}, {last_start(added - first), added - first}});
    if (added == 0) return guesses;
    for (int at = 1; at < last_start(added); ++at) guesses.push_back({{at, added}});
    for (int first = step; first != added; first += step) {
        for (int at = 0; at < old_count && guesses.size() < max_guesses; ++at) {
            for (int later = at + 1 - std::min(first, 0); later <= last_start(added - first); ++later)
                guesses.push_back({{at, first}, {later, added - first}});
        }
    }
    return guesses;
}

// Implements `recover_starts`. A "group" is a set of new placements that differ only by a shift of whole tiles.
class StartSearch {
public:
    StartSearch(const NameTable& old, const Game& game, const Level& level)
        : old_(old), game_(game), level_(level), hasher_(level), starts_(old.placements.size()) {
        for (std::size_t i = 0; i < old.placements.size(); ++i) {
            missing_.emplace(old.placements[i].hash, i);
            ++missing_by_kind_[old.placements[i].kind];
        }
    }

    // Moving one member of a group to every cell finds all the old placements of that group. That is cheap when there
    // are few groups, as in a text level. Freely placed objects each form a group, so shifts that have worked are tried
    // first.
    std::vector<std::optional<Vec2>> run() {
        const std::int64_t cells = std::int64_t{old_.size_in_tiles.width} * old_.size_in_tiles.height;
        std::int64_t tries_left = std::max<std::int64_t>(1 << 23, 2 * cells);
        const std::vector<std::vector<std::size_t>> groups = group_placements();
        for (const std::vector<std::size_t>& group : groups) {
            const bool is_found = try_known_shifts(group) > 0 && group.size() == 1;
            if (is_found || missing_by_kind_[kind_of(group.front())] == 0 || tries_left < cells) continue;
            tries_left -= cells;
            try_every_cell(group);
        }
        for (const std::vector<std::size_t>& group : groups) try_known_shifts(group);
        return std::move(starts_);
    }

private:
    const std::string& kind_of(std::size_t index) const { return game_.kinds[level_.placements[index].kind + 1].name; }
    Point cell_of(std::size_t index) const {
        return cell_of_position(level_.placements[index].at, level_.size_in_tiles, game_);
    }
    Vec2 pixels_of(Point shift) const { return {shift.x * game_.tile_size, shift.y * game_.tile_size}; }
    std::uint64_t hash_moved(std::size_t index, Point shift) {
        return hasher_.hash(index, [by = pixels_of(shift)](Vec2 point) { return point + by; });
    }

    // Returns the groups as lists of placement indices, with the largest group first.
    std::vector<std::vector<std::size_t>> group_placements() {
        std::map<std::uint64_t, std::vector<std::size_t>> by_hash;
        for (std::size_t i = 0; i < level_.placements.size(); ++i)
            by_hash[hash_string(kind_of(i), hash_moved(i, {-cell_of(i).x, -cell_of(i).y}))].push_back(i);
        std::vector<decltype(by_hash)::iterator> order;
        for (auto entry = by_hash.begin(); entry != by_hash.end(); ++entry) order.push_back(entry);
        compact_sort(order.begin(), order.end(), [](auto a, auto b) {
            return a->second.size() != b->second.size() ? a->second.size() > b->second.size() : a->first < b->first;
        });
        std::vector<std::vector<std::size_t>> groups;
        for (const auto entry : order) groups.push_back(std::move(entry->second));
        return groups;
    }

    // Looks for old placements that equal the new placement `index` moved by `shift` tiles. Returns whether it found
    // any.
    bool try_shift(std::size_t index, Point shift) {
        const auto [first, end] = missing_.equal_range(hash_moved(index, shift));
        for (auto entry = first; entry != end; ++entry) {
            starts_[entry->second] = level_.placements[index].at + pixels_of(shift);
            --missing_by_kind_[old_.placements[entry->second].kind];
        }
        const bool is_found = first != end;
        missing_.erase(first, end);
        return is_found;
    }

    std::size_t try_known_shifts(const std::vector<std::size_t>& group) {
        std::size_t found = 0;
        for (const std::size_t index : group) {
            for (const int y : y_shifts_) {
                for (const int x : x_shifts_) found += !missing_.empty() && try_shift(index, {x, y}) ? 1 : 0;
            }
        }
        return found;
    }

    void try_every_cell(const std::vector<std::size_t>& group) {
        const Point from = cell_of(group.front());
        std::vector<Point> found;
        for (int y = 0; y < old_.size_in_tiles.height; ++y) {
            for (int x = 0; x < old_.size_in_tiles.width; ++x) {
                if (try_shift(group.front(), {x - from.x, y - from.y})) found.push_back({x, y});
            }
        }
        if (found.empty()) return;
        // The outermost old placements probably became the outermost of the group, which suggests shifts for others.
        std::vector<Point> cells;
        for (const std::size_t index : group) cells.push_back(cell_of(index));
        for (int Point::* axis : {&Point::x, &Point::y}) {
            const auto is_less = [&](Point a, Point b) { return a.*axis < b.*axis; };
            const auto [old_min, old_max] = std::minmax_element(found.begin(), found.end(), is_less);
            const auto [new_min, new_max] = std::minmax_element(cells.begin(), cells.end(), is_less);
            std::vector<int>& shifts = axis == &Point::x ? x_shifts_ : y_shifts_;
            remember((*old_min).*axis - (*new_min).*axis, shifts);
            remember((*old_max).*axis - (*new_max).*axis, shifts);
        }
    }

    // Only the latest few are kept, so that each placement takes a bounded number of tries.
    static void remember(int shift, std::vector<int>& shifts) {
        constexpr std::size_t max_shifts = 6;
        if (std::count(shifts.begin(), shifts.end(), shift) > 0) return;
        if (shifts.size() == max_shifts) shifts.erase(shifts.begin() + 1);
        shifts.push_back(shift);
    }

    const NameTable& old_;
    const Game& game_;
    const Level& level_;
    PlacementHasher hasher_;
    std::vector<std::optional<Vec2>> starts_;
    std::multimap<std::uint64_t, std::size_t> missing_;  // The old placements not yet found, by their hashes.
    std::map<std::string, std::size_t> missing_by_kind_;
    std::vector<int> x_shifts_{0};  // Shifts that have worked, in tiles from the new level to the old. The first is 0.
    std::vector<int> y_shifts_{0};
};

}  // namespace

std::vector<std::uint16_t> recover_cells(const NameTable& old, const Game& game, const Level& level) {
    const Size was = old.size_in_tiles, now = level.size_in_tiles;
    const Size added{now.width - was.width, now.height - was.height};
    const Size old_size{level.size.width - added.width * game.tile_size,
                        level.size.height - added.height * game.tile_size};
    std::vector<std::uint16_t> cells(static_cast<std::size_t>(was.width) * was.height);
    const auto is_right = [&](const LineGuess& columns, const LineGuess& rows) {
        auto cell = cells.begin();
        for (int y = 0; y < was.height; ++y) {
            const std::size_t row = static_cast<std::size_t>(rows.new_index(y)) * now.width;
            for (int x = 0; x < was.width; ++x) *cell++ = level.cells[row + columns.new_index(x)];
        }
        return collision_hash(game, old_size, cells) == old.tiles_hash;
    };

    constexpr std::size_t max_cells_hashed = 1 << 25, max_tries = 1 << 16;
    const std::size_t tries = std::min(max_cells_hashed / cells.size(), max_tries);
    const std::vector<LineGuess> columns = guess_lines(was.width, added.width, tries),
                                 rows = guess_lines(was.height, added.height, tries);
    // The pairs are tried diagonal by diagonal, so that the likely guesses of both lists meet before the tries run out.
    for (std::size_t sum = 0, tried = 0; sum < columns.size() + rows.size(); ++sum) {
        for (std::size_t row = sum < columns.size() ? 0 : sum - columns.size() + 1; row <= sum && row < rows.size();
             ++row) {
            if (++tried > tries) return {};
            if (is_right(columns[sum - row], rows[row])) return cells;
        }
    }
    return {};
}

std::vector<std::optional<Vec2>> recover_starts(const NameTable& old, const Game& game, const Level& level) {
    return StartSearch(old, game, level).run();
}

}  // namespace bestiary::history
