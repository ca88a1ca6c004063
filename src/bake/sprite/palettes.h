// Bakes a sprite's `palettes`, by making a recoloured copy of each picture that one changes.
#pragma once

#include "bake/sprite/atlas_builder.h"
#include "bake/sprite/sprite_keys.h"
#include "model/looks/picture_swaps.h"

namespace bestiary::baker {

// Reads the key `palettes`.
Form<std::vector<Named<PaletteDef>>> palettes_form();

// Returns the pictures of a sprite's frames, without their shadows. They are sorted, and each is listed once.
std::vector<PictureId> body_pictures(const Sprite& sprite);

// Adds the recoloured pictures to `atlas`, which holds those of the sprite. It warns of each colour that is not in the
// art. Palette::sprite is left for the caller to fill in.
std::vector<Palette> bake_palettes(const std::vector<Named<PaletteDef>>& defs, const Sprite& sprite,
                                   AtlasBuilder& atlas, Problems& problems);

}  // namespace bestiary::baker
