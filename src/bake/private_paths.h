// Removes the folder names of the author's computer from a game before it is shipped to players.
#pragma once

#include "bake/layer.h"
#include "model/package.h"

namespace bestiary::baker {

// Returns a copy in which each absolute path, and each path that leaves the game's folder, is shortened to its file
// name. The files have already been read, so the paths are needed only for messages. Text that the game displays, or
// that a rule quotes, is not changed.
Package without_private_paths(Package package);

}  // namespace bestiary::baker
