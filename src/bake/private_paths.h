// Keeps the folders of the maker's machine out of what players get.
#pragma once

#include "bake/layer.h"
#include "model/package.h"

namespace bestiary::baker {

// A copy in which each absolute path, and each path that leaves the game's folder, is cut down to its file's name. The
// files have been read by then, so the paths serve only in messages. Text that the game shows, or that a rule quotes,
// stays as it is.
Package without_private_paths(Package package);

}  // namespace bestiary::baker
