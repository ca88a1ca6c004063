// The sprite formats, told apart by their contents.
#pragma once

#include <string_view>

#include <bestiary/error.h>

#include "import/import_job.h"
#include "import/source_sprite.h"

namespace bestiary::importers {

// Problems name no file, since the caller knows it, but those of a text format have a line.
Result<SourceSprite> import_sprite(std::string_view bytes, ImportJob job = {});

// An image that another file names: a PNG, or the first frame of a GIF or an Aseprite file.
Result<Image> import_picture(std::string_view bytes);

}  // namespace bestiary::importers
