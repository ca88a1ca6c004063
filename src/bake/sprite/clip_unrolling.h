// Writes out the repeats and reversals of a clip's inner tags as a plain list of frames, in the order that Aseprite
// plays them. A running game then needs to know nothing of inner tags.
#pragma once

#include <cstdint>

#include "bake/sprite/sprite_baker.h"

namespace bestiary::baker {

// How much a sprite may still grow.
struct ClipBudget {
    std::int64_t frames = 0;
    std::int64_t annotations = 0;  // Boxes and events.
};

// Takes what it adds from the budget. If the budget is too small, it returns false and leaves the clip's frames alone.
bool unroll_inner_tags(DraftClip& clip, ClipBudget& budget);

}  // namespace bestiary::baker
