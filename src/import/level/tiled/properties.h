// Reads the classes and custom properties of Tiled's maps, layers, tiles and objects.
#pragma once

#include "import/level/map_job.h"

namespace bestiary::importers {

// Returns the class of a tile or an object, which different versions of Tiled call "type" or "class". Do not use it for
// a layer, whose "type" means something else.
std::string class_of(const JsonValue& holder);

// Appends the custom properties of `holder` to `fields`, replacing any field of the same name. A property whose value
// is empty only removes the old field.
void add_tiled_fields(const JsonValue& holder, MapJob& job, std::vector<MapField>& fields);
// Does the same for one entry of a list of properties, or one member of a class in a project.
void add_tiled_field(const JsonValue& entry, MapJob& job, std::vector<MapField>& fields);

// Collects labels, in this order: the values of the property `tile`, the class, and the name of each property that is
// true, 1 or the text "true". The names of those that are false go in `Labels::denied`.
Labels labels_of(const std::string& class_name, const std::vector<MapField>& fields);

}  // namespace bestiary::importers
