#include "history/carry_over/cell_search.h"

#include <algorithm>

#include "sim/systems/tiles.h"

namespace bestiary::history {
namespace {

// A run of lines that were inserted before an old line, or with a negative count, removed from that line on.
struct LineRun {
    int at = 0;
    int count = 0;

    // A removed line is taken to be like the one before it.
    int shift_of(int old) const { return old < at ? 0 : std::max(count, at - old - 1); }
};

// A guess at the edit along one axis.
struct LineGuess {
    LineRun first;
    LineRun second;

    int new_index(int old) const { return std::max(old + first.shift_of(old) + second.shift_of(old), 0); }
};

// The likeliest come first: at the edges, then in one run, and then in two.
std::vector<LineGuess> guess_lines(int old_count, int added, std::size_t most) {
    std::vector<LineGuess> guesses;
    const int step = added < 0 ? -1 : 1;
    const auto last_start = [&](int count) { return old_count + std::min(count, 0); };
    for (int first = 0; first != added + step; first += step)
        guesses.push_back({{0, first}, {last_start(added - first), added - first}});
    if (added == 0) return guesses;
    for (int at = 1; at < last_start(added); ++at) guesses.push_back({{at, added}});
    for (int first = step; first != added; first += step) {
        for (int at = 0; at < old_count && guesses.size() < most; ++at) {
            for (int later = at + 1 - std::min(first, 0); later <= last_start(added - first); ++later)
                guesses.push_back({{at, first}, {later, added - first}});
        }
    }
    return guesses;
}

}  // namespace

std::vector<std::uint16_t> search_for_cells(const NameTable& old, const Game& game, const Level& level) {
    const Size added{level.size_in_tiles.width - old.grid.width, level.size_in_tiles.height - old.grid.height};
    const Size old_size{level.size.width - added.width * game.tile_size,
                        level.size.height - added.height * game.tile_size};
    std::vector<std::uint16_t> cells(static_cast<std::size_t>(old.grid.width) * old.grid.height);
    const auto is_right = [&](const LineGuess& columns, const LineGuess& rows) {
        auto cell = cells.begin();
        for (int y = 0; y < old.grid.height; ++y) {
            const std::size_t row = static_cast<std::size_t>(rows.new_index(y)) * level.size_in_tiles.width;
            for (int x = 0; x < old.grid.width; ++x) *cell++ = level.cells[row + columns.new_index(x)];
        }
        return ground_hash(game, old_size, cells) == old.ground;
    };

    constexpr std::size_t most_cells_hashed = 1 << 25, most_tries = 1 << 16;
    const std::size_t tries = std::min(most_cells_hashed / cells.size(), most_tries);
    const std::vector<LineGuess> columns = guess_lines(old.grid.width, added.width, tries),
                                 rows = guess_lines(old.grid.height, added.height, tries);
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

}  // namespace bestiary::history
