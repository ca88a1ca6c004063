// Applies a sprite's `frame` to a folder, whose pictures can then be strips as well as single frames.
#pragma once

#include "bake/sprite/sprite_keys.h"
#include "import/sprite/source_sprite.h"

namespace bestiary::baker {

// Makes each picture of `folder` that holds several cells a clip of its own, named after its file. The other pictures
// stay the frames that they were. `sprite` must have a `frame`. Returns false after an error.
bool cut_folder_strips(SourceSprite& folder, const SpriteDef& sprite, Problems& problems);

}  // namespace bestiary::baker
