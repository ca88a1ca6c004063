// Tiled's maps.
#pragma once

#include "import/level/map_job.h"

namespace bestiary::importers {

SourceLevel import_tiled(const JsonValue& root, MapJob& job);

}  // namespace bestiary::importers
