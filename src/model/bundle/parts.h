// A bundle's pixels and sounds are divided into parts, in the order in which play needs them. A web export puts each
// part after the first in a file of its own, so that a page can start before they have arrived.
//
// A part is a sequence of these chunks:
//
// - "PICS" holds a group of pictures, as model/bundle/pixel_coding.h describes.
// - "MADE" lists the pictures that are made from others of the same part, in order. Each has a signed varint that is
//   added to the id of the picture before, another for the id of its source, and a byte for the method of
//   `derived_picture`. `new_changes_method` recolours with the changes that follow it, which are a varint count and
//   pairs of RGBA colours. `recolor_method` uses the last such changes again.
// - "SNDS" holds sounds. Each is a varint index into Package::sounds, a varint size, and the bytes of its file.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "model/layer.h"
#include "model/looks/derived_pictures.h"

namespace bestiary::model::bundle {

inline constexpr std::string_view pictures_tag = "PICS";
inline constexpr std::string_view derived_tag = "MADE";
inline constexpr std::string_view sounds_tag = "SNDS";
inline constexpr unsigned new_changes_method = recolor_method + 1;

inline constexpr std::size_t max_parts = 256;
using PartIndexes = std::vector<std::uint8_t>;

struct PartTable {
    std::vector<std::uint64_t> sizes;   // The size of each part, in bytes.
    std::vector<std::uint64_t> hashes;  // The XXH3 of each part, which ties it to this version of the game.
    PartIndexes of_picture;             // In the order of Atlas::regions.
    PartIndexes of_sound;
    // The parts that each level is expected to need, apart from its music.
    std::vector<PartIndexes> of_level;

    static void members(auto& self, auto& visit) {
        visit(self.sizes, self.hashes, self.of_picture, self.of_sound, self.of_level);
    }
};

// Returns the name of a part's file in a web export. It holds the hash, so no cache can give another version's part.
std::string part_file_name(std::uint64_t hash);

}  // namespace bestiary::model::bundle
