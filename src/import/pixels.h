// Operations on rectangles of whole pixels, and on images.
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>

#include <bestiary/image.h>

#include "import/layer.h"

namespace bestiary::importers {

inline bool is_empty(Rect rect) { return rect.width <= 0 || rect.height <= 0; }
inline Rect bounds_of(const Image& image) { return {0, 0, image.width, image.height}; }
inline Rect moved(Rect rect, Point by) { return {rect.x + by.x, rect.y + by.y, rect.width, rect.height}; }
inline std::int64_t area_of(Rect rect) { return std::int64_t{rect.width} * rect.height; }
// Returns the rectangle reflected in the line x = 0.
inline Rect mirrored(Rect rect) { return {-rect.x - rect.width, rect.y, rect.width, rect.height}; }

// Returns the smallest rectangle that contains both. An empty rectangle is ignored.
Rect union_of(Rect a, Rect b);
// Returns the intersection, or `Rect{}` if there is none.
Rect overlap(Rect a, Rect b);

// Returns the bounds of the pixels in `area` that are not fully transparent, in the image's coordinates.
Rect drawn_bounds(const Image& image, Rect area);
// Returns a copy of `area`. Any part of it that lies outside the image is transparent.
Image cropped(const Image& image, Rect area);

// Draws `above` over `below`, which has the same size. Both, and the result, have straight alpha.
Image composited(Image below, const Image& above);
// Returns a mirrored copy. The diagonal flip, which swaps x and y, is applied first.
Image flipped(const Image& image, bool left_right, bool up_down, bool diagonally);
// Tiles a small pattern to at least 64 pixels along each axis on which it repeats. Drawing a tiny pattern would take a
// quad for every few pixels.
Image repeated_for_drawing(const Image& image, bool across, bool down);

void undo_premultiplying(Image& image);
// Makes every pixel fully transparent whose red, green and blue are each within `tolerance` of those of `key`.
void make_color_transparent(Image& image, Color key, int tolerance = 0);

// The grid of equal cells in a sprite sheet or a tileset. Cells are numbered row by row from 0.
struct SheetGrid {
    Size cell;
    Point margin;
    Point spacing;
    int columns = 0;
    int rows = 0;
    // Whether the cells, with their margin and spacing, cover the whole sheet. Tools differ in whether a margin follows
    // the last cell, so both are accepted.
    bool fills_sheet = false;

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

    // Returns the number of cells in the row `row`, up to and including the last one that has visible pixels.
    int drawn_in_row(const Image& sheet, int row) const {
        int count = columns;
        while (count > 0 && is_empty(drawn_bounds(sheet, area(row * columns + count - 1)))) --count;
        return count;
    }

    // Returns the number of frames in some full rows and one partial row. A blank sheet still has one frame.
    int frames_in(int whole_rows, int in_last_row) const { return std::max(1, whole_rows * columns + in_last_row); }
};

// Returns an error message if an image of this size would be empty or too large.
std::optional<std::string> image_size_error(std::int64_t width, std::int64_t height);

}  // namespace bestiary::importers
