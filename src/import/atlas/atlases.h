// The formats that describe regions of images. Each throws a `Refusal`.
#pragma once

#include <string_view>

#include "import/import_job.h"
#include "import/json.h"
#include "import/source_sprite.h"

namespace bestiary::importers {

// TexturePacker's hash, array and Phaser multi-atlas, and Aseprite's export, which adds to them.
SourceSprite import_json_atlas(const JsonValue& root, ImportJob& job);
SourceSprite import_starling(std::string_view text, ImportJob& job);

bool is_libgdx(std::string_view text);
SourceSprite import_libgdx(std::string_view text, ImportJob& job);

}  // namespace bestiary::importers
