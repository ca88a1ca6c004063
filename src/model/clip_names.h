// Finds animation clips by name and by common synonyms, so that third-party art works without renaming its clips.
#pragma once

#include <optional>
#include <string_view>

#include <bestiary/sprite.h>

#include "model/layer.h"

namespace bestiary::model {

// Returns the index of the clip with this name in any letter case, or else of one with a synonym, such as `Run` or
// `Walking` for "walk". Failing that, a common animation word may be part of a longer name, such as `Goblin_Run`.
std::optional<std::size_t> find_clip(const Sprite& sprite, std::string_view name);

// Tells whether a name contains a common word for an animation, such as "idle" or "attack".
bool has_usual_meaning(std::string_view name);

// Returns the index of the clip to show when the sprite has no clip of this name. It is the hurt clip in place of a
// death clip, or else the idle clip, the walk clip or the first clip, whichever the sprite has.
std::size_t fallback_clip_for(const Sprite& sprite, std::string_view name);

}  // namespace bestiary::model
