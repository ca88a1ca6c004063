// The cells of a plain sheet, which count row by row.
#pragma once

#include <algorithm>

#include "bake/layer.h"
#include "import/pixels.h"

namespace bestiary::baker {

struct SheetGrid {
    Size cell;
    Point margin;
    Point spacing;
    int columns = 0;
    int rows = 0;
    bool fills_sheet = false;  // Tools differ in whether a margin or a space follows the last cell.

    SheetGrid(Size sheet, Size cell_size, Point before = {}, Point between = {})
        : cell(cell_size),
          margin(before),
          spacing(between),
          columns(std::max(sheet.width - margin.x + spacing.x, 0) / (cell.width + spacing.x)),
          rows(std::max(sheet.height - margin.y + spacing.y, 0) / (cell.height + spacing.y)),
          fills_sheet(sheet.width - columns * (cell.width + spacing.x) <= 2 * margin.x &&
                      sheet.height - rows * (cell.height + spacing.y) <= 2 * margin.y) {}

    Rect area(int index) const {
        return {margin.x + index % columns * (cell.width + spacing.x),
                margin.y + index / columns * (cell.height + spacing.y), cell.width, cell.height};
    }

    // The row's cells up to its last drawn one.
    int drawn_in_row(const Image& sheet, int row) const {
        int count = columns;
        while (count > 0 && is_empty(drawn_bounds(sheet, area(row * columns + count - 1)))) --count;
        return count;
    }

    // A blank sheet still has one.
    int frames_in(int whole_rows, int in_last_row) const { return std::max(1, whole_rows * columns + in_last_row); }
};

}  // namespace bestiary::baker
