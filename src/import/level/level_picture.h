// A level as its editor exports it: with no background and no parallax, and each animated tile at its first frame.
#pragma once

#include "import/level/source_level.h"

namespace bestiary::importers {

// With straight alpha. `hidden` names layers and groups.
Result<Image> paint_level(const SourceLevel& level, const std::vector<std::string>& hidden);

}  // namespace bestiary::importers
