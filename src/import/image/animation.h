// Collects the frames of an animated picture. GIF, PNG and WebP describe the same thing: a list of pictures of one
// size, each with a delay, and a number of plays.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "import/sprite/source_sprite.h"

namespace bestiary::importers {

// Throws an `ImportError` if this many frames of this size would pass a limit. Call it before decoding any of them.
void check_picture_size(std::int64_t width, std::int64_t height, std::int64_t frames = 1);

struct AnimatedPicture {
    std::vector<Image> pictures;
    std::vector<Time> delays;

    // Adds a frame that is shown for `count` / `per_second` seconds.
    void add(Image picture, std::int64_t count, int per_second);
    // Returns a sprite with the one clip `idle`, or a plain sheet if there is only one frame. A `plays` of 0 means
    // for ever.
    SourceSprite finish(std::string format, std::int64_t plays) &&;
};

}  // namespace bestiary::importers
