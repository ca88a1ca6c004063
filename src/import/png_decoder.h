// From the bytes of a PNG file to its pixels.
#pragma once

#include <string_view>

#include <bestiary/error.h>
#include <bestiary/image.h>

#include "import/layer.h"

namespace bestiary::importers {

inline constexpr std::string_view png_signature = "\x89PNG\r\n\x1a\n";

inline bool is_png(std::string_view bytes) { return bytes.starts_with(png_signature); }
// Problems come with no place.
Result<Image> decode_png(std::string_view bytes);

}  // namespace bestiary::importers
