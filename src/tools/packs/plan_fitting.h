// Adds the keys that can be worked out only once a plan's frames are cut: where the creature stands, which way it faces
// and how fast its clips play.
#pragma once

#include "bake/sprite/sprite_baker.h"
#include "tools/packs/sprite_plan.h"

namespace bestiary::tools::packs {

// `draft` is the plan as it stands, cut into `atlas`.
void fit_plan(const DraftSprite& draft, const AtlasBuilder& atlas, SpritePlan& plan);

// Returns a frame's visible pixels. It is empty for a blank frame.
Image picture_of_frame(const Frame& frame, const AtlasBuilder& atlas);

}  // namespace bestiary::tools::packs
