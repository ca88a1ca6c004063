// Sorts the pictures of a bundle into groups that are compressed together. The atlas holds only RGBA pixels, so this
// finds again which pictures came from one indexed image and can share a palette.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "bake/layer.h"
#include "model/looks/derived_pictures.h"

namespace bestiary::baker {

struct PictureGroup {
    std::vector<PictureId> pictures;  // In order of their ids.
    // The `color_bits` of every colour in the pictures, sorted. It is empty if there are too many for a palette.
    std::vector<std::uint32_t> colors;
};

// `pictures` must be in order of their ids.
std::vector<PictureGroup> group_pictures(const Atlas& atlas, std::span<const PictureId> pictures);

// A hash table from the colours of a palette to their indexes. It has room for one colour more than a palette.
class ColorIndexes {
public:
    static constexpr std::size_t max_colors = 256;

    // Returns the colour's index. A new colour gets the next one.
    std::uint32_t add(std::uint32_t color) {
        for (std::size_t slot = color * 0x9E37'79B1 >> 22;; slot = (slot + 1) % slots_.size()) {
            if (slots_[slot] == 0) {
                colors_.push_back(color);
                slots_[slot] = static_cast<std::uint16_t>(colors_.size());
            }
            if (colors_[slots_[slot] - 1U] == color) return slots_[slot] - 1U;
        }
    }
    const std::vector<std::uint32_t>& colors() const { return colors_; }

private:
    std::array<std::uint16_t, 1024> slots_{};  // Each is an index plus 1, or 0 if it is free.
    std::vector<std::uint32_t> colors_;
};

}  // namespace bestiary::baker
