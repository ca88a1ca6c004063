// Finds the tags that lie inside other tags, which Aseprite plays with their own direction and repeat count.
#pragma once

#include "import/sprite/source_sprite.h"

namespace bestiary::importers::aseprite {

// Sets each tag's `inner`. Tags with the very same frames are other ways to play them, and neither is inside the other.
// Throws `Refusal`.
void find_inner_tags(std::vector<SourceTag>& tags);

}  // namespace bestiary::importers::aseprite
