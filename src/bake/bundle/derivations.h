// Finds the pictures of an atlas that need not be stored, because they can be made from another: the flipped tiles of a
// map, and the frames of a palette or an outline.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "bake/layer.h"
#include "model/looks/derived_pictures.h"
#include "model/package.h"

namespace bestiary::baker {

struct Derivation {
    PictureId source = PictureId::none;  // It has a lower id than the picture. If it is `none`, the pixels are stored.
    unsigned method = 0;                 // As for `derived_picture`.
    std::size_t palette = 0;             // An index into Derivations::palettes, for `recolor_method`.
};

struct Derivations {
    std::vector<Derivation> of_picture;  // In the order of Atlas::regions.
    std::vector<ColorChanges> palettes;
};

// Each derivation has been tried, and gives exactly the picture's pixels.
Derivations find_derivations(const Package& package);

// Returns the contents of a chunk "MADE", for derived pictures that are in order of their ids.
std::string write_derivations(const Derivations& derivations, std::span<const PictureId> pictures);

}  // namespace bestiary::baker
