// The formats of level editors, told apart by their contents.
#pragma once

#include <string_view>

#include "import/import_job.h"
#include "import/level/source_level.h"

namespace bestiary::importers {

// By its name alone, as against a text level.
bool is_map_name(std::string_view path);
// As against a sprite, whose JSON and XML files have the same extensions.
bool is_map(std::string_view path, std::string_view bytes);

// By its number from 0, or its name with or without its world's.
Result<std::size_t> find_level(const std::vector<std::string>& names, const std::string& which);

// `which` is a level's name or its number from 0, or empty for all. A problem names a file only if it is in another
// than this one, and then from this one's folder.
Result<std::vector<SourceLevel>> import_levels(std::string_view bytes, ImportJob job, const std::string& which);

// Draws a level as its editor's image export does: with no background or parallax, and with each animated tile at its
// first frame. `hidden` names the layers and groups to leave out. The result has straight alpha.
Result<Image> paint_level(const SourceLevel& level, const std::vector<std::string>& hidden);

}  // namespace bestiary::importers
