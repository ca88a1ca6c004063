// The sprite formats, told apart by their contents.
#pragma once

#include <string_view>

#include <bestiary/error.h>

#include "import/source_sprite.h"

namespace bestiary {

// Problems come with no place: the caller knows what named the file.
Result<SourceSprite> import_sprite(std::string_view bytes);

}  // namespace bestiary
