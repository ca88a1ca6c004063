// Reads Tiled's .world files, which say where several maps lie beside each other.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include <bestiary/error.h>
#include <bestiary/math.h>

#include "import/layer.h"

namespace bestiary::importers {

struct WorldMap {
    std::string file;  // Relative to the world's folder.
    Point at;          // The top left corner of the map's picture, in pixels.
    int line = 0;
};

// `neighbours` has the names of the files in the world's folder, among which its patterns look for maps.
Result<std::vector<WorldMap>> import_tiled_world(std::string_view bytes, const std::vector<std::string>& neighbours);

}  // namespace bestiary::importers
