// Puts a new enemy into a text level, where it will soon notice the player.
#pragma once

#include <bestiary/bake.h>

#include "tools/export/file_set.h"

namespace bestiary::tools::editor {

// Returns the new text of game.toml, which gains a legend entry, and of the first level that is drawn in characters and
// has both a player and free floor near it. Returns no files if there is no such level.
FileSet place_near_player(const GameSource& source, const std::string& creature);

}  // namespace bestiary::tools::editor
