/// Colours, images in memory and the texture atlas.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include <bestiary/math.h>

namespace bestiary {

/// An 8-bit RGBA colour. The default is transparent.
struct Color {
    std::uint8_t r = 0;
    std::uint8_t g = 0;
    std::uint8_t b = 0;
    std::uint8_t a = 0;
    bool operator==(const Color&) const = default;
};

inline constexpr Color white{255, 255, 255, 255};
inline constexpr Color black{0, 0, 0, 255};

/// A 2D vector of floats, for drawing only. The simulation uses `Vec2`.
struct FloatPair {
    float x = 0;
    float y = 0;
};

/// How a picture's colours are combined with those behind it.
enum class Blend : std::uint8_t {
    normal,    ///< It covers them, as far as it is opaque.
    add,       ///< It is added to them, which brightens them, as fire does. Light does not dim such a picture.
    multiply,  ///< It multiplies them, which darkens them, as coloured glass does. Light does not change it.
};

/// A bitmap, stored row by row from the top with no padding. Alpha is straight (not premultiplied), except in an atlas.
struct Image {
    int width = 0;
    int height = 0;
    std::vector<Color> pixels;

    Image() = default;
    explicit Image(Size size, Color fill = {})
        : width(size.width), height(size.height), pixels(static_cast<std::size_t>(width) * height, fill) {}

    Color& at(int x, int y) { return pixels[static_cast<std::size_t>(y) * width + x]; }
    const Color& at(int x, int y) const { return pixels[static_cast<std::size_t>(y) * width + x]; }
    bool operator==(const Image&) const = default;
};

/// Identifies a picture in an `Atlas`.
enum class PictureId : std::uint32_t { none = 0 };

/// A texture atlas: every picture of a game, packed into a few large images that are called pages.
struct Atlas {
    /// Where one picture is: the index of a page, and a rectangle of pixels on it.
    struct Region {
        int page = 0;
        Rect rect;
    };

    std::vector<Image> pages;     ///< The pages have premultiplied alpha.
    std::vector<Region> regions;  ///< The picture whose id is n is at `regions[n - 1]`.

    /// The picture must be one of this atlas, and not `none`.
    const Region& region(PictureId picture) const { return regions[static_cast<std::size_t>(picture) - 1]; }
};

}  // namespace bestiary
