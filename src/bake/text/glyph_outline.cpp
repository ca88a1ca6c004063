// Implements `outlined`, which makes the picture of a glyph's outline by dilating the glyph.
#include "bake/text/typeface.h"

#include <algorithm>
#include <cmath>
#include <vector>

namespace bestiary::baker {
namespace {

// Whether a pixel and its four neighbours are all opaque. Such a pixel need not be dilated, because the pixels at the
// edge reach further.
bool is_interior(const Image& image, int x, int y) {
    if (x == 0 || y == 0 || x == image.width - 1 || y == image.height - 1) return false;
    return std::min({image.at(x - 1, y).a, image.at(x + 1, y).a, image.at(x, y - 1).a, image.at(x, y + 1).a,
                     image.at(x, y).a}) == 255;
}

}  // namespace

GlyphPicture outlined(const GlyphPicture& glyph, int width, bool hard) {
    const Image& face = glyph.image;
    Image grown({face.width + 2 * width, face.height + 2 * width}, {255, 255, 255, 0});
    // A pixel's alpha says how far into the pixel the letter's edge lies. For each offset from the pixel, `spare` holds
    // what to add to that alpha: the outline's width less the distance, in 255ths of a pixel. For a hard outline it is
    // 0.
    const int extent = width + 1;
    std::vector<int> spare;
    for (int down = 0; down < extent; ++down) {
        for (int across = 0; across < extent; ++across) {
            const double pixels = hard ? 0 : width - std::sqrt(across * across + down * down);
            spare.push_back(static_cast<int>(std::lround(255 * pixels)));
        }
    }
    for (int y = 0; y < face.height; ++y) {
        for (int x = 0; x < face.width; ++x) {
            const int alpha = face.at(x, y).a;
            if (alpha == 0) continue;
            const int reach = is_interior(face, x, y) ? 0 : width;
            for (int down = -reach; down <= reach; ++down) {
                for (int across = -reach; across <= reach; ++across) {
                    const int covered = std::clamp(alpha + spare[std::abs(down) * extent + std::abs(across)], 0, 255);
                    std::uint8_t& out = grown.at(x + width + across, y + width + down).a;
                    out = std::max(out, static_cast<std::uint8_t>(covered));
                }
            }
        }
    }
    return {std::move(grown), {glyph.offset.x - width, glyph.offset.y - width}};
}

}  // namespace bestiary::baker
