// Whole-pixel rectangles, and the parts of images that they name.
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
// Reflected in the line x = 0.
inline Rect mirrored(Rect rect) { return {-rect.x - rect.width, rect.y, rect.width, rect.height}; }

// Both give `Rect{}` for nothing, and an empty rectangle adds nothing to a union.
Rect union_of(Rect a, Rect b);
Rect overlap(Rect a, Rect b);

// The bounds of the pixels in `area` whose alpha is not 0, in the image's coordinates.
Rect drawn_bounds(const Image& image, Rect area);
// Returns a copy of `area`. Any part of it that lies outside the image is transparent.
Image cropped(const Image& image, Rect area);

// Draws `above` over `below`, which has the same size. All three images have straight alpha.
Image composited(Image below, const Image& above);
// The diagonal flip, which swaps x and y, comes first.
Image flipped(const Image& image, bool left_right, bool up_down, bool diagonally);
// A pattern made larger along the axes on which it repeats: a tiny one would take a quad for every few pixels.
Image repeated_for_drawing(const Image& image, bool across, bool down);

void undo_premultiplying(Image& image);
// Makes the pixels of this colour clear, whatever their alpha.
void make_color_transparent(Image& image, Color key);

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

// Why no picture may have this size, if that is so.
std::optional<std::string> image_size_error(std::int64_t width, std::int64_t height);

}  // namespace bestiary::importers
