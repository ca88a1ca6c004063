// Tiled's XML and JSON say the same, so the XML is turned into the JSON and only that is read.
#pragma once

#include "import/parse/json.h"

namespace bestiary::importers {

// In place of an image's path, before the bytes of its file.
inline constexpr std::string_view embedded_image{"\0", 1};

// A map, a tileset or a template.
JsonValue tiled_xml_as_json(std::string_view text);

}  // namespace bestiary::importers
