// GIF files, as a browser shows them.
#pragma once

#include <string_view>

#include "import/source_sprite.h"

namespace bestiary::importers {

inline bool is_gif(std::string_view bytes) { return bytes.starts_with("GIF87a") || bytes.starts_with("GIF89a"); }
// One of a single picture is a sheet. Throws a `Refusal`.
SourceSprite import_gif(std::string_view bytes);

}  // namespace bestiary::importers
