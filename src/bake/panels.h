// Cuts the art of nine-slice panels. A renderer draws only whole pictures, so each slice must be a picture of its own.
#pragma once

#include "bake/sprite/atlas_builder.h"
#include "model/package.h"

namespace bestiary::baker {

// Adds a sprite of nine frames for each panel in `package.game`, whose art must have been baked, and makes the panel
// refer to that sprite. See model::Panel. The compiler reports a border that is too wide.
void slice_panels(Package& package, AtlasBuilder& atlas);

}  // namespace bestiary::baker
