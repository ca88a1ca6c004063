// Tiled's classes and custom properties.
#pragma once

#include "import/level/map_job.h"

namespace bestiary::importers {

// Tiled has called it "type" and "class" by turns. A layer's "type" is something else.
std::string class_of(const JsonValue& holder);

// They replace any of the same name.
void add_tiled_fields(const JsonValue& holder, MapJob& job, std::vector<MapField>& fields);

// The property `tile` or each of its flags, the class, and each property that is true.
Marks marks_of(const std::string& class_name, const std::vector<MapField>& fields);

}  // namespace bestiary::importers
