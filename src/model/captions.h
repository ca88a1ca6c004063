// For tools that write what baking cannot know: each of these characters is baked as a text of its own.
#pragma once

#include <string>

#include "model/layer.h"

namespace bestiary::model {

inline constexpr const char* caption_font = "captions";
inline constexpr char32_t last_caption_character = 0x17f;

// In UTF-8, with a brace doubled as a text needs it.
inline std::string caption_source(char32_t character) {
    if (character < 0x80)
        return std::string(character == '{' || character == '}' ? 2 : 1, static_cast<char>(character));
    return {static_cast<char>(0xc0 | character >> 6), static_cast<char>(0x80 | (character & 0x3f))};
}

}  // namespace bestiary::model
