// Warns of the blank frames in a sprite's clips, which make a creature vanish for a moment. They usually come from a
// sheet whose rows differ in length, or from a wrong `frame`. Blank frames that an artist plainly meant are left alone.
#pragma once

#include "bake/sprite/sprite_baker.h"

namespace bestiary::baker {

void warn_of_blank_frames(const SpriteDef& def, const DraftSprite& draft, Problems& problems);

}  // namespace bestiary::baker
