// Unrolls nested Aseprite tags. A tag inside another can repeat or reverse its own frames, and this writes the result
// as a plain list of frames in the order that Aseprite plays them. A running game then needs no knowledge of nested
// tags.
#pragma once

#include <cstdint>

#include "bake/sprite/sprite_baker.h"

namespace bestiary::baker {

// How much a sprite may still grow before it reaches its limits.
struct ClipBudget {
    std::int64_t frames = 0;
    std::int64_t annotations = 0;  // The number of boxes and events.
};

// Unrolls the clip and subtracts what that adds from `budget`. If the budget is too small, it returns false and leaves
// the clip unchanged and the budget negative.
bool unroll_inner_tags(DraftClip& clip, ClipBudget& budget);

}  // namespace bestiary::baker
