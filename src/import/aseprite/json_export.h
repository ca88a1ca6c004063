// Reads what Aseprite's JSON export adds to an ordinary JSON atlas: tags, slices, layers and user data.
#pragma once

#include "import/import_job.h"
#include "import/parse/json.h"
#include "import/sprite/source_sprite.h"

namespace bestiary::importers::aseprite {

// Whether an atlas's "meta" object was written by Aseprite, or has Aseprite's list of tags.
bool is_export(const JsonValue& meta);
// Adds the export's tags, boxes, pivots and events to `sprite`, which must already have its frames and the tags that
// their names give.
void apply_export(const JsonValue& meta, SourceSprite& sprite, ImportJob& job);

}  // namespace bestiary::importers::aseprite
