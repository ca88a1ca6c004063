// Whole-pixel rectangles, and the parts of images that they name.
#pragma once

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
Rect united(Rect a, Rect b);
Rect overlap(Rect a, Rect b);

// The bounds of the pixels in `area` whose alpha is not 0, in the image's coordinates.
Rect drawn_bounds(const Image& image, Rect area);
// `area` must lie inside the image.
Image cropped(const Image& image, Rect area);

// The diagonal flip, which swaps x and y, comes first.
Image flipped(const Image& image, bool left_right, bool up_down, bool diagonally);
// A pattern made larger along the axes on which it repeats: a tiny one would take a quad for every few pixels.
Image repeated_for_drawing(const Image& image, bool across, bool down);

void undo_premultiplying(Image& image);
// Makes the pixels of this colour clear, whatever their alpha.
void key_out(Image& image, Color key);

// Why no picture may have this size, if that is so.
std::optional<std::string> size_refusal(std::int64_t width, std::int64_t height);

}  // namespace bestiary::importers
