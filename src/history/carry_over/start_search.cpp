#include "history/carry_over/start_search.h"

#include <map>
#include <unordered_map>

#include "history/carry_over/level_shift.h"
#include "history/recording/bytes.h"

namespace bestiary::history {
namespace {

class StartSearch {
public:
    StartSearch(const NameTable& old, const Game& game, const Level& level)
        : old_(old), game_(game), level_(level), hasher_(level), starts_(old.placements.size()) {
        for (std::size_t i = 0; i < old.placements.size(); ++i) {
            missing_.emplace(old.placements[i].details, i);
            ++missing_by_kind_[old.placements[i].kind];
        }
    }

    // Trying every cell finds all the old placements that are like a new one. That is cheap where there are few sorts,
    // as in a text level. Freely placed objects are each of their own sort, so the shifts that have worked come first.
    std::vector<std::optional<Vec2>> run() {
        const std::int64_t cells = std::int64_t{old_.grid.width} * old_.grid.height;
        std::int64_t tries_left = std::max<std::int64_t>(1 << 23, 2 * cells);
        const std::vector<std::vector<std::size_t>> sorts = sorts_of_placement();
        for (const std::vector<std::size_t>& sort : sorts) {
            const bool is_found = try_known_shifts(sort) > 0 && sort.size() == 1;
            if (is_found || missing_by_kind_[kind_of(sort.front())] == 0 || tries_left < cells) continue;
            tries_left -= cells;
            try_every_cell(sort);
        }
        for (const std::vector<std::size_t>& sort : sorts) try_known_shifts(sort);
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

    // Groups of placements that differ only by a shift of whole tiles, the largest group first.
    std::vector<std::vector<std::size_t>> sorts_of_placement() {
        std::map<std::uint64_t, std::vector<std::size_t>> by_hash;
        for (std::size_t i = 0; i < level_.placements.size(); ++i)
            by_hash[recording::hash_of(kind_of(i), hash_moved(i, {-cell_of(i).x, -cell_of(i).y}))].push_back(i);
        std::vector<std::vector<std::size_t>> sorts;
        for (auto& [hash, sort] : by_hash) sorts.push_back(std::move(sort));
        std::ranges::stable_sort(sorts, std::greater(), [](const auto& sort) { return sort.size(); });
        return sorts;
    }

    // Whether an old placement was this one, moved by so many tiles.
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

    std::size_t try_known_shifts(const std::vector<std::size_t>& sort) {
        std::size_t found = 0;
        for (const std::size_t index : sort) {
            for (const int y : y_shifts_) {
                for (const int x : x_shifts_) found += !missing_.empty() && try_shift(index, {x, y}) ? 1 : 0;
            }
        }
        return found;
    }

    void try_every_cell(const std::vector<std::size_t>& sort) {
        const Point from = cell_of(sort.front());
        std::vector<Point> found;
        for (int y = 0; y < old_.grid.height; ++y) {
            for (int x = 0; x < old_.grid.width; ++x) {
                if (try_shift(sort.front(), {x - from.x, y - from.y})) found.push_back({x, y});
            }
        }
        if (found.empty()) return;
        // The outermost of those that were found are probably the outermost of the sort.
        std::vector<Point> cells;
        for (const std::size_t index : sort) cells.push_back(cell_of(index));
        for (const auto& [axis, shifts] : {std::pair(&Point::x, &x_shifts_), std::pair(&Point::y, &y_shifts_)}) {
            const auto before = std::ranges::minmax(found, {}, axis), after = std::ranges::minmax(cells, {}, axis);
            remember(before.min.*axis - after.min.*axis, *shifts);
            remember(before.max.*axis - after.max.*axis, *shifts);
        }
    }

    // Only the latest few are kept, so that each placement takes a bounded number of tries.
    static void remember(int shift, std::vector<int>& shifts) {
        constexpr std::size_t most_shifts = 6;
        if (std::ranges::count(shifts, shift) > 0) return;
        if (shifts.size() == most_shifts) shifts.erase(shifts.begin() + 1);
        shifts.push_back(shift);
    }

    const NameTable& old_;
    const Game& game_;
    const Level& level_;
    PlacementHasher hasher_;
    std::vector<std::optional<Vec2>> starts_;
    std::unordered_multimap<std::uint64_t, std::size_t> missing_;  // The old placements not yet found, by their hashes.
    std::map<std::string, std::size_t> missing_by_kind_;
    std::vector<int> x_shifts_{0};  // In tiles, from the new level to the old. The first is always 0.
    std::vector<int> y_shifts_{0};
};

}  // namespace

std::vector<std::optional<Vec2>> search_for_starts(const NameTable& old, const Game& game, const Level& level) {
    return StartSearch(old, game, level).run();
}

}  // namespace bestiary::history
