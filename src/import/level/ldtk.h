// LDtk's projects.
#pragma once

#include "import/level/map_job.h"

namespace bestiary::importers {

// `which` is a level's name or number, or empty for all. They count on from world to world.
std::vector<SourceLevel> import_ldtk(const JsonValue& root, MapJob& job, const std::string& which);

}  // namespace bestiary::importers
