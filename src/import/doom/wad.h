// The sprites of a DOOM WAD.
#pragma once

#include <string_view>

#include "import/import_job.h"
#include "import/source_sprite.h"

namespace bestiary::importers {

inline bool is_wad(std::string_view bytes) { return bytes.starts_with("IWAD") || bytes.starts_with("PWAD"); }

SourceSprite import_wad(std::string_view bytes, ImportJob& job);

}  // namespace bestiary::importers
