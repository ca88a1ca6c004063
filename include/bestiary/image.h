/// Pixels in memory.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include <bestiary/math.h>

namespace bestiary {

struct Color {
    std::uint8_t r = 0;
    std::uint8_t g = 0;
    std::uint8_t b = 0;
    std::uint8_t a = 0;
    bool operator==(const Color&) const = default;
};

inline constexpr Color white{255, 255, 255, 255};
inline constexpr Color black{0, 0, 0, 255};

/// Rows from the top, with no padding. Alpha is straight unless the holder says otherwise.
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

/// Names a picture in an `Atlas`.
enum class PictureId : std::uint32_t { none = 0 };

/// Every picture of a game, packed into a few pages.
struct Atlas {
    struct Region {
        int page = 0;
        Rect rect;
    };

    std::vector<Image> pages;     ///< With premultiplied alpha.
    std::vector<Region> regions;  ///< Picture n is `regions[n - 1]`.

    const Region& region(PictureId picture) const { return regions[static_cast<std::size_t>(picture) - 1]; }
};

}  // namespace bestiary
