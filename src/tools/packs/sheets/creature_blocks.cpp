#include "tools/packs/sheets/creature_blocks.h"

#include <algorithm>

#include "tools/packs/poses.h"

namespace bestiary::tools::packs {
namespace {

// Returns how many lines each creature has: the least number after which the colours always change, though they never
// change as much between. That is all of the lines if there is no such number.
int lines_in_block(const std::vector<PoseLine>& lines) {
    const int count = static_cast<int>(lines.size());
    std::vector<double> likenesses;  // Of each line to the next.
    for (int i = 0; i + 1 < count; ++i) {
        double sum = 0, pairs = 0;
        for (std::size_t j = 0; j < std::min(lines[i].size(), lines[i + 1].size()); ++j) {
            if (lines[i][j].mass == 0 || lines[i + 1][j].mass == 0) continue;
            sum += color_likeness(lines[i][j], lines[i + 1][j]);
            ++pairs;
        }
        if (pairs == 0) return count;
        likenesses.push_back(sum / pairs);
    }
    for (int size = 1; 2 * size <= count; ++size) {
        double across = 0, within = 1;
        for (int i = 0; i + 1 < count; ++i) {
            if ((i + 1) % size == 0) across = std::max(across, likenesses[i]);
            if ((i + 1) % size != 0) within = std::min(within, likenesses[i]);
        }
        if (count % size == 0 && across < 0.55 && across < within - 0.15) return size;
    }
    return count;
}

}  // namespace

std::vector<Rect> find_creature_blocks(const Image& sheet, const SheetGrid& grid) {
    if (grid.columns < 4) return {};
    const int columns = lines_in_block(poses_in(sheet, grid, true));
    if (columns == grid.columns || columns == 1) return {};
    const int rows = lines_in_block(poses_in(sheet, grid));
    std::vector<Rect> blocks;
    for (int row = 0; row < grid.rows; row += rows) {
        for (int column = 0; column < grid.columns; column += columns) {
            const int first = row * grid.columns + column;
            const Rect area = union_of(grid.area(first), grid.area(first + (rows - 1) * grid.columns + columns - 1));
            if (!is_empty(drawn_bounds(sheet, area))) blocks.push_back(area);
        }
    }
    return blocks;
}

}  // namespace bestiary::tools::packs
