// Compares the frames of a sheet with each other, to tell which way a figure faces and which rows or columns are the
// directions of one animation.
#pragma once

#include <cstdlib>
#include <string>
#include <utility>
#include <vector>

#include "import/pixels.h"
#include "tools/layer.h"

namespace bestiary::tools::packs {

inline constexpr int visible_alpha = 24;  // A fainter pixel counts as background.

inline bool is_like(Color a, Color b) {
    return b.a >= visible_alpha && std::abs(a.r - b.r) + std::abs(a.g - b.g) + std::abs(a.b - b.b) < 40;
}

// One frame, trimmed, and shrunk if it is large.
struct Pose {
    Image image;
    Rect bounds;   // Where `image` is in its cell, in shrunk pixels.
    int mass = 0;  // The number of visible pixels.
};

// The frames of one row or column, up to the last that is not blank.
using PoseLine = std::vector<Pose>;

// Keeps one pixel in `step` along each axis.
Pose pose_of(const Image& image, Rect cell, int step);
// Returns a step that shrinks a figure of this size to a few dozen pixels.
int pose_step(Rect figure);
std::vector<PoseLine> poses_in(const Image& image, const SheetGrid& grid, bool by_column = false);

// How unlike two poses are where they stand in their cells. Each measure runs from 0 to 1.
struct Difference {
    double pixels = 0;   // Both outlines and colours count.
    double outline = 0;  // The share of the pixels that only one of them covers.
    double legs = 0;     // The same, for only the lowest fifth of the figure.
};
Difference difference_in_place(const Pose& a, const Pose& b);
// Returns the centre of a pose's visible pixels in its cell, as x and y.
std::pair<double, double> centre_of(const Pose& pose);
// Returns how like its own mirror image the figure is, from 0 to 1.
double symmetry(const PoseLine& line);
// Returns how like the first frame of `a` the early frames of `b` are, wherever they stand, from 0 to 1.
double likeness(const PoseLine& a, const PoseLine& b);
// Returns by how much `b` is more like the mirror image of `a` than like `a` itself.
double mirroring(const PoseLine& a, const PoseLine& b);
// Whether the second half of the line is the first half again, facing the other way.
bool has_mirrored_halves(const PoseLine& line);
// Whether two equally long lines each keep to their own proportions of colours, as a figure's front and back do.
bool are_two_views(const PoseLine& a, const PoseLine& b);
// Returns the share of the pixels of `pose` whose colours `model` has too.
double shared_colors(const Pose& pose, const Pose& model);
// Returns how far two poses have the same colours in the same proportions, from 0 to 1. Two creatures often share a
// palette, but seldom use it alike.
double color_likeness(const Pose& a, const Pose& b);
// Returns a number that is positive if the figure seems to face right, and negative if left. Beyond 1, it is clear.
double rightwardness(const PoseLine& line);
// Returns a number from -1.5 to 1.5 for how far to the right of the middle the figure's eyes and mouth are.
double face_offset(const PoseLine& line);

// Returns the direction of each line, or nothing if they do not look like one animation seen from several sides.
// With `is_expected`, there is other evidence that they are, so less is asked of the pixels.
std::vector<std::string> directions_of(const std::vector<PoseLine>& lines, bool is_expected = false);
// Returns "down" and "up" in the order of two lines that clearly are a front and a back, or else nothing.
std::vector<std::string> front_and_back_of(const std::vector<PoseLine>& lines);
// Cuts a line into four of equal length. Returns nothing if that would not leave two frames in each.
std::vector<PoseLine> quarters_of(const PoseLine& line);
// Returns the direction of each quarter of a strip that holds four end to end, or else nothing.
std::vector<std::string> strip_directions_of(const PoseLine& line);
// Does what `directions_of` does for the columns of a sheet, which takes more evidence.
std::vector<std::string> column_directions_of(std::vector<PoseLine> columns);

}  // namespace bestiary::tools::packs
