// Recognises skeletal animation, from Spine, DragonBones and Spriter. Such art is body parts and bones, and has no
// frames to import, so all that can be done is to say what it is and how to export frames.
#pragma once

#include "import/import_job.h"
#include "import/parse/json.h"
#include "import/sprite/source_sprite.h"

namespace bestiary::importers {

// Each of these throws an `ImportError` if the file is a skeleton, or an atlas that only a skeleton uses.
void reject_binary_skeleton(std::string_view bytes, const std::string& file_name);
void reject_json_skeleton(const JsonValue& root);
void reject_xml_skeleton(std::string_view root_element, int line);

// Warns if an atlas in an ordinary format seems to belong to a skeleton. It may still be wanted, for its single
// pictures.
void warn_of_skeleton_parts(const SourceSprite& atlas, ImportJob& job);

}  // namespace bestiary::importers
