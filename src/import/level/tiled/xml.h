// Converts Tiled's XML formats to the structure of its JSON formats. Both hold the same information, so the rest of the
// importer reads only the JSON.
#pragma once

#include "import/parse/json.h"

namespace bestiary::importers {

// For an image that is embedded in the XML, the "path" is this prefix followed by the bytes of the image's file.
inline constexpr std::string_view embedded_image{"\0", 1};

// Converts a map, a tileset or a template. Throws `ImportError` for any other text.
JsonValue tiled_xml_as_json(std::string_view text);

}  // namespace bestiary::importers
