// Finds the frames of a sprite sheet from its pixels: its background colour, and the size, margin and spacing of its
// cells.
#pragma once

#include <optional>
#include <vector>

#include "import/pixels.h"
#include "tools/layer.h"

namespace bestiary::tools::packs {

// Makes a flat background transparent, and returns its colour. A picture with transparent pixels is left as it is.
std::optional<Color> remove_background(Image& image);
bool is_opaque(const Image& image);

// What is known about a sheet's cells apart from its pixels.
struct GridHints {
    std::optional<Size> given;   // The user's word, which is final.
    std::optional<Size> likely;  // From the file's name or from its neighbours. The pixels can overrule it.
    std::optional<int> columns;  // From the file's name.
};

// A picture in which nothing repeats has one cell.
SheetGrid find_grid(const Image& image, const GridHints& hints = {});

// Returns the areas of the separate figures within `area`, row by row. Each is as tall as its row. A small speck is
// part of the figure beside it. Figures that touch are parted if they are evenly spaced.
std::vector<std::vector<Rect>> find_figures(const Image& image, Rect area);
// Whether a picture is one figure of ordinary proportions, and so is no strip, whatever repeats within it.
bool is_one_figure(const Image& image);
// Whether many of the grid's cells hold more than one figure, as when the frames are not evenly spaced.
bool has_crowded_cells(const Image& image, const SheetGrid& grid);
// Whether the figures have to be cut out one by one, since the cells are crowded or a lone cell holds a row of them.
bool needs_cutting_out(const Image& image, const SheetGrid& grid);
// Whether the cells start at the corner, and leave only blank space to their right or below them.
bool has_blank_rest(const Image& image, const SheetGrid& grid);
// Returns how much the borders between cells cut through figures, from 0 for not at all to about 1.
double cut_share(const Image& image, const SheetGrid& grid);

}  // namespace bestiary::tools::packs
