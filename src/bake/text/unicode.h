// What typesetting needs to know of characters.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "bake/layer.h"

namespace bestiary::baker {

// Nothing if the bytes are not UTF-8.
std::optional<std::u32string> decode_utf8(std::string_view bytes);
// Joins each letter and its accents into one character, where there is one: few fonts have the accents on their own.
std::u32string composed(std::u32string_view text);
// Such as `"é" (U+00E9)`.
std::string describe_character(char32_t character);

// Joiners, direction marks and the like, which steer the layout and need no glyph.
bool is_invisible(char32_t character);
// Whether neither a line nor a font may change between the two.
bool continues_cluster(char32_t before, char32_t character);

}  // namespace bestiary::baker
