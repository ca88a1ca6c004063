// Draws the picture from which a user checks an inferred sprite: a labelled row of frames for each clip and direction.
#pragma once

#include <bestiary/tools/art_pack.h>

#include "bake/sprite/atlas_builder.h"
#include "tools/layer.h"

namespace bestiary::tools::packs {

// `clips` describes each clip of `sprite`. A line in each frame marks the ground, and a notch in it marks the pivot.
Image draw_contact_sheet(const Sprite& sprite, const AtlasBuilder& atlas, const std::vector<InferredClip>& clips);

}  // namespace bestiary::tools::packs
