// The cells of a plain sheet, which count row by row.
#pragma once

#include <algorithm>

#include "import/pixels.h"

namespace bestiary {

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

    // The cells from the start of `first_row` to the last drawn one of `last_row`.
    int count_drawn(const Image& sheet, int first_row, int last_row) const {
        int end = (last_row + 1) * columns;
        while (end > last_row * columns && is_empty(drawn_bounds(sheet, area(end - 1)))) --end;
        return std::max(1, end - first_row * columns);
    }
};

}  // namespace bestiary
