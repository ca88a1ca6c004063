// Finds the Tiled project that a map belongs to. A map does not name its project, so its place on the disk decides.
#pragma once

#include "bake/game_files.h"

namespace bestiary::baker {

// Returns the path, from the map's folder, of the .tiled-project file in that folder or in the nearest one above it,
// or an empty string. The search ends at the game's folder. It warns if one folder has several projects.
std::string tiled_project_of(const std::string& map, const GameFiles& files, Problems& problems);

}  // namespace bestiary::baker
