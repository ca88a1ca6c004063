// Finds clips by their usual names, so that bought art works without renaming.
#pragma once

#include <optional>
#include <string_view>

#include <bestiary/sprite.h>

#include "model/layer.h"

namespace bestiary::model {

// The clip of this name in any letter case, or else one that means the same: `Run` or `Walking` for "walk".
std::optional<std::size_t> find_clip(const Sprite& sprite, std::string_view name);

// Whether any of its words is a usual one for a clip.
bool has_usual_meaning(std::string_view name);

// The clip to show when the sprite has none of this name.
std::size_t stand_in_clip(const Sprite& sprite, std::string_view name);

}  // namespace bestiary::model
