// The Unicode operations that typesetting needs, on top of utf8proc and HarfBuzz.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "bake/layer.h"

namespace bestiary::baker {

// Returns nothing if the bytes are not valid UTF-8.
std::optional<std::u32string> decode_utf8(std::string_view bytes);
// Replaces each letter and its combining accents with the precomposed character, if there is one. Few fonts have glyphs
// for separate accents.
std::u32string composed(std::u32string_view text);
// Describes a character for an error message, as in `"é" (U+00E9)`.
std::string describe_character(char32_t character);

// Whether the character only controls layout and needs no glyph, as joiners and direction marks do.
bool is_invisible(char32_t character);
// Whether `character` belongs to the same cluster as the one `before` it. A cluster is a letter with its combining
// marks. A line does not break inside one, and it comes from a single typeface if any has all its characters.
bool continues_cluster(char32_t before, char32_t character);

}  // namespace bestiary::baker
