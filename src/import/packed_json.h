// The one-file sprite JSON: a sheet for each clip, in base64.
#pragma once

#include "import/import_job.h"
#include "import/json.h"
#include "import/source_sprite.h"

namespace bestiary::importers {

bool is_packed_json(const JsonValue& root);
// Throws a `Refusal`.
SourceSprite import_packed_json(const JsonValue& root, ImportJob& job);

struct PackedClip {
    std::string name;
    std::string png;
    Size sheet;
    int frames = 0;
};

std::string write_packed_json(const std::string& name, const std::vector<PackedClip>& clips, Size frame, Number fps);

}  // namespace bestiary::importers
