// Makes a picture from another one: turned or mirrored, recoloured, or as its outline. A bundle stores such a picture
// as a reference to its source, and makes it again when it is loaded, so the results here are part of the format.
#pragma once

#include <cstdint>
#include <vector>

#include <bestiary/image.h>

#include "model/layer.h"

namespace bestiary::model {

// Pixels with premultiplied alpha, which something else owns.
struct PictureView {
    const Color* pixels = nullptr;
    std::ptrdiff_t stride = 0;  // The distance between two rows, in pixels.
    Size size;

    const Color* row(int y) const { return pixels + y * stride; }
};

inline PictureView view_of(const Atlas& atlas, PictureId picture) {
    const auto& [page, rect] = atlas.region(picture);
    const Image& image = atlas.pages[static_cast<std::size_t>(page)];
    return {&image.at(rect.x, rect.y), image.width, {rect.width, rect.height}};
}

// Returns a colour as one number, with alpha in its highest byte.
constexpr std::uint32_t color_bits(Color color) {
    return std::uint32_t{color.r} | std::uint32_t{color.g} << 8 | std::uint32_t{color.b} << 16 |
           std::uint32_t{color.a} << 24;
}

struct ColorChange {
    Color from;
    Color to;
};

using ColorChanges = std::vector<ColorChange>;  // Sorted by the `color_bits` of `from`.

// The bits of `orientation`, from the lowest, mirror the source from left to right, mirror it from top to bottom, and
// swap its axes.
Image turned_picture(PictureView source, unsigned orientation);
inline constexpr unsigned orientations = 8;

Image recolored_picture(PictureView source, const ColorChanges& changes);

// Returns a white picture that, drawn behind the source, makes each pixel as opaque as the most opaque of its four
// neighbours. So a soft edge gets a soft outline, and an evenly translucent area gets none inside.
Image outline_around(PictureView source);

// A `method` below `orientations` is an orientation. Only `recolor_method` uses `changes`.
inline constexpr unsigned outline_method = orientations, recolor_method = outline_method + 1;

inline Image derived_picture(PictureView source, unsigned method, const ColorChanges& changes) {
    if (method < orientations) return turned_picture(source, method);
    return method == outline_method ? outline_around(source) : recolored_picture(source, changes);
}

}  // namespace bestiary::model
