// What Aseprite's JSON export adds to an atlas: tags, slices and user data.
#pragma once

#include "import/import_job.h"
#include "import/parse/json.h"
#include "import/sprite/source_sprite.h"

namespace bestiary::importers::aseprite {

bool is_export(const JsonValue& meta);
// `sprite` has its frames, and tags from their names.
void apply_export(const JsonValue& meta, SourceSprite& sprite, ImportJob& job);

}  // namespace bestiary::importers::aseprite
