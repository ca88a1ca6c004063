// Handles the placeholder `{clip}` in the paths of a sprite, as in "art/goblin_{clip}.png". Each file that fits the
// path becomes a clip.
#pragma once

#include <string>

#include "bake/game_files.h"
#include "bake/sprite/sprite_keys.h"

namespace bestiary::baker {

inline constexpr std::string_view clip_placeholder = "{clip}";

inline bool has_clip_placeholder(const std::string& path) { return path.find(clip_placeholder) != std::string::npos; }

// Returns a path with `word` in place of each `placeholder`.
std::string with_placeholder_filled(std::string path, std::string_view placeholder, const std::string& word);

// Gives each clip the `image` and the `shadow` that the sprite has for it, and adds a clip for each other file that
// fits the sprite's `image`. Returns false after an error.
bool expand_clip_patterns(SpriteDef& sprite, const GameFiles& files, Problems& problems);

}  // namespace bestiary::baker
