// Looks at the finished clips, whatever they were made from, for signs that one is not what its name says.
#pragma once

#include <string>
#include <vector>

#include "bake/sprite/sprite_baker.h"
#include "tools/layer.h"

namespace bestiary::tools::packs {

// Returns a warning for each clip that is blank, and for each played clip that does not look like the creature at rest.
// A blank clip is passed over if `said` already warns of it.
std::vector<std::string> review_clips(const Sprite& sprite, const AtlasBuilder& atlas, const Problems& said);

}  // namespace bestiary::tools::packs
