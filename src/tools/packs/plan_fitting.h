// Adds the keys that can only be worked out from a plan's baked frames: the pivot, and the speed of long clips.
#pragma once

#include "bake/sprite/sprite_baker.h"
#include "tools/packs/poses.h"
#include "tools/packs/sprite_plan.h"

namespace bestiary::tools::packs {

// `draft` is what the plan bakes to so far.
void fit_plan(const DraftSprite& draft, const AtlasBuilder& atlas, SpritePlan& plan);
// Returns the trimmed picture of a frame's body.
Image picture_of_frame(const Frame& frame, const AtlasBuilder& atlas);
// Returns the frames of a clip's side view that are not blank. Their bounds are measured from the pivot.
PoseLine poses_of_clip(const Sprite& sprite, std::size_t clip, const AtlasBuilder& atlas);

}  // namespace bestiary::tools::packs
