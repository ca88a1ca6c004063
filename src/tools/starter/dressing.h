// Gives a game's creatures the art of a pack, at a size that suits the game.
#pragma once

#include <bestiary/tools/starter.h>

#include "tools/export/file_set.h"

namespace bestiary::tools {

// Replaces the art of a template's hero and enemy with the packs that `def` names, if any.
Result<std::vector<DressedCreature>> dress_template(const StarterDef& def, FileSet& files);

}  // namespace bestiary::tools
