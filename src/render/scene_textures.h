// The textures of a first-person scene, and their mipmaps. A mipmap is a smaller copy of a picture, which is drawn in
// its place at a distance, where picking single texels would make it shimmer.
#pragma once

#include <cstdint>
#include <vector>

#include <bestiary/image.h>

#include "render/layer.h"

namespace bestiary::render::raster {

// A picture inside an atlas page, a mipmap, or a single colour as a picture of one texel.
struct Texture {
    const Color* texels = &white;
    int stride = 1;  // The distance between two rows, in texels.
    int width = 1;
    int height = 1;
    PictureId picture = PictureId::none;  // It is `none` unless the texels are in the atlas.

    bool is_plain() const { return width == 1 && height == 1; }
};

// Holds the mipmaps of the pictures of one atlas that have been in view so far. Each is half as wide and high as the
// one before, rounded up, and the last is one texel high.
class Mipmaps {
public:
    // Pictures get no mipmaps once there would be more than this many texels each way, if they were laid in a square.
    static constexpr int max_side = 2048;

    // Makes a picture's mipmaps if it has none yet. That invalidates the textures that `reduced` has returned.
    void prepare(const Texture& texture);

    // Returns the first mipmap that is no higher than `max_height`, or the texture itself if it needs or has none.
    Texture reduced(Texture texture, int max_height) const {
        for (int next = start_of(texture.picture); next >= 0 && texture.height > max_height && texture.height > 1;) {
            texture = halved(texture, &texels_[static_cast<std::size_t>(next)]);
            next += texture.width * texture.height;
        }
        return texture;
    }

    // Returns the index in `texels` of a picture's first mipmap, or -1. Its others follow, with no gaps.
    int start_of(PictureId picture) const {
        const auto index = static_cast<std::size_t>(picture);
        return index < starts_.size() ? starts_[index] : -1;
    }
    const std::vector<Color>& texels() const { return texels_; }

private:
    // Returns the mipmap that follows a texture, given where its texels are.
    static Texture halved(const Texture& texture, const Color* texels) {
        const int width = (texture.width + 1) / 2;
        return {texels, width, width, (texture.height + 1) / 2};
    }

    std::vector<std::int32_t> starts_;  // Indexed by PictureId.
    std::vector<Color> texels_;
};

}  // namespace bestiary::render::raster
