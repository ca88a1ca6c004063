// Adds the keys that depend on what the baked clips show: which way the art faces, and what an oddly named clip is for.
#pragma once

#include "bake/sprite/sprite_baker.h"
#include "tools/packs/sprite_plan.h"

namespace bestiary::tools::packs {

// In each of these, `sprite` is what the plan bakes to so far.

// If no clip is named as a walk or as an attack, takes the unusually named one that moves most like it, if one does.
void fill_missing_purposes(const Sprite& sprite, const AtlasBuilder& atlas, SpritePlan& plan);
// Sets `faces`, unless the art says which way it looks.
void set_facing(const Sprite& sprite, const AtlasBuilder& atlas, SpritePlan& plan);

}  // namespace bestiary::tools::packs
