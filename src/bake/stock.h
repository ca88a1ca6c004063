// The stock creatures, default game settings (including screens) and font that come with the engine. cmake/Stock.cmake
// embeds them from the folder stock/.
#pragma once

#include <map>
#include <string>

#include "bake/layer.h"

namespace bestiary::baker {

// Returns the contents of each file, keyed by its path within stock/.
const std::map<std::string, std::string>& stock_files();

}  // namespace bestiary::baker
