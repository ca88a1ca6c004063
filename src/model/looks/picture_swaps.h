// Palettes and outlines. The baker makes a picture for each frame that they change, so drawing only looks one up.
#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include <bestiary/image.h>

#include "model/layer.h"

namespace bestiary::model {

struct PictureSwap {
    PictureId from = PictureId::none;
    PictureId to = PictureId::none;

    auto operator<=>(const PictureSwap&) const = default;
    static void members(auto& self, auto& visit) { visit(self.from, self.to); }
};

using PictureSwaps = std::vector<PictureSwap>;  // Sorted by `from`.

// Returns the picture that stands for `picture`, or `otherwise` if none does.
inline PictureId swapped(const PictureSwaps& swaps, PictureId picture, PictureId otherwise) {
    const auto found =
        std::partition_point(swaps.begin(), swaps.end(), [=](const PictureSwap& swap) { return swap.from < picture; });
    return found != swaps.end() && found->from == picture ? found->to : otherwise;
}

// One entry of a sprite's `palettes`.
struct Palette {
    std::uint32_t sprite = 0;  // An index into Package::sprites.
    std::string name;
    // A recoloured picture has the size of its original. A picture that has none of the colours is not listed.
    PictureSwaps swaps;

    static void members(auto& self, auto& visit) { visit(self.sprite, self.name, self.swaps); }
};

}  // namespace bestiary::model
