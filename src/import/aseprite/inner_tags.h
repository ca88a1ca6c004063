// Finds the tags that lie inside other tags, which Aseprite plays with their own direction and repeat count.
#pragma once

#include "import/sprite/source_sprite.h"

namespace bestiary::importers::aseprite {

// Fills in each tag's `inner`. Two tags with exactly the same frames are alternative ways to play them, so neither is
// inside the other. Throws `ImportError` if too many tags overlap.
void find_inner_tags(std::vector<SourceTag>& tags);

}  // namespace bestiary::importers::aseprite
