// Aseprite's own files, .aseprite and .ase.
#pragma once

#include <string_view>

#include <bestiary/error.h>

#include "import/source_sprite.h"

namespace bestiary::importers {

bool is_aseprite(std::string_view bytes);
Result<SourceSprite> import_aseprite(std::string_view bytes);

}  // namespace bestiary::importers
