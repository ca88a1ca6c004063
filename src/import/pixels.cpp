#include "import/pixels.h"

#include <fmt/core.h>

#include "core/limits.h"
#include "import/aseprite/blend.h"

namespace bestiary::importers {
namespace {

// Whether a row is fully transparent. Sheets are mostly empty, and a loop with no early exit is faster on an empty row.
bool is_clear(const Color* row, int width) {
    unsigned alpha = 0;
    int x = 0;
    for (; x + 4 <= width; x += 4) alpha |= row[x].a | row[x + 1].a | row[x + 2].a | row[x + 3].a;
    for (; x < width; ++x) alpha |= row[x].a;
    return alpha == 0;
}

}  // namespace

Rect union_of(Rect a, Rect b) {
    if (is_empty(a)) return is_empty(b) ? Rect{} : b;
    if (is_empty(b)) return a;
    const int left = std::min(a.x, b.x);
    const int top = std::min(a.y, b.y);
    return {left, top, std::max(a.x + a.width, b.x + b.width) - left, std::max(a.y + a.height, b.y + b.height) - top};
}

Rect overlap(Rect a, Rect b) {
    const int left = std::max(a.x, b.x);
    const int top = std::max(a.y, b.y);
    const Rect shared{left, top, std::min(a.x + a.width, b.x + b.width) - left,
                      std::min(a.y + a.height, b.y + b.height) - top};
    return is_empty(shared) ? Rect{} : shared;
}

Rect drawn_bounds(const Image& image, Rect area) {
    area = overlap(area, bounds_of(image));
    int top = area.y;
    int bottom = area.y + area.height;
    while (top < bottom && is_clear(&image.at(area.x, top), area.width)) ++top;
    if (top == bottom) return {};
    while (is_clear(&image.at(area.x, bottom - 1), area.width)) --bottom;

    int left = area.width;
    int right = 0;
    for (int y = top; y < bottom; ++y) {
        const Color* row = &image.at(area.x, y);
        if (!is_clear(row, left)) {
            left = 0;
            while (row[left].a == 0) ++left;
        }
        if (!is_clear(row + right, area.width - right)) {
            right = area.width;
            while (row[right - 1].a == 0) --right;
        }
    }
    return {area.x + left, top, right - left, bottom - top};
}

Image cropped(const Image& image, Rect area) {
    Image part({area.width, area.height});
    const Rect inside = overlap(area, bounds_of(image));
    for (int y = inside.y; y < inside.y + inside.height; ++y)
        std::copy_n(&image.at(inside.x, y), inside.width, &part.at(inside.x - area.x, y - area.y));
    return part;
}

Image composited(Image below, const Image& above) {
    aseprite::blend_row(below.pixels.data(), above.pixels, aseprite::Blend::normal, 255);
    return below;
}

Image flipped(const Image& image, bool left_right, bool up_down, bool diagonally) {
    Image result(diagonally ? Size{image.height, image.width} : Size{image.width, image.height});
    for (int y = 0; y < result.height; ++y) {
        for (int x = 0; x < result.width; ++x) {
            const int u = left_right ? result.width - 1 - x : x, v = up_down ? result.height - 1 - y : y;
            result.at(x, y) = diagonally ? image.at(v, u) : image.at(u, v);
        }
    }
    return result;
}

Image repeated_for_drawing(const Image& image, bool across, bool down) {
    constexpr int min = 64;
    const auto grown = [](int length, bool repeats) { return repeats ? (min + length - 1) / length * length : length; };
    Image large({grown(image.width, across), grown(image.height, down)});
    for (int y = 0; y < large.height; ++y) {
        for (int x = 0; x < large.width; ++x) large.at(x, y) = image.at(x % image.width, y % image.height);
    }
    return large;
}

void undo_premultiplying(Image& image) {
    for (Color& pixel : image.pixels) {
        if (pixel.a == 0 || pixel.a == 255) continue;
        for (std::uint8_t* channel : {&pixel.r, &pixel.g, &pixel.b})
            *channel = static_cast<std::uint8_t>(std::min((*channel * 255 + pixel.a / 2) / pixel.a, 255));
    }
}

void make_color_transparent(Image& image, Color key) {
    for (Color& pixel : image.pixels) {
        if (pixel.r == key.r && pixel.g == key.g && pixel.b == key.b) pixel = {};
    }
}

std::optional<std::string> image_size_error(std::int64_t width, std::int64_t height) {
    if (width < 1 || height < 1) return fmt::format("it is {}x{} pixels, and so holds no picture", width, height);
    if (width <= limits::image_side && height <= limits::image_side) return std::nullopt;
    return fmt::format("it is {}x{} pixels, past the limit of {} a side", width, height, limits::image_side);
}

}  // namespace bestiary::importers
