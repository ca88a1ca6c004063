// Compresses a group of pictures in the form that model/bundle/pixel_coding.h describes.
#pragma once

#include <cstdint>
#include <string>

#include "bake/bundle/picture_groups.h"

namespace bestiary::baker {

// The contents of one chunk of a bundle.
struct PackedChunk {
    std::uint32_t size = 0;  // The number of bytes after decompression.
    std::string packed;

    static void members(auto& self, auto& visit) { visit(self.size, self.packed); }
};

// It tries each prediction that may suit the group, and keeps the one that gives the fewest bytes.
PackedChunk encode_pictures(const Atlas& atlas, const PictureGroup& group);

}  // namespace bestiary::baker
