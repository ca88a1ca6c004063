// Captions let a tool, such as the art viewer, draw text that was not known when the game was baked. The baker lays out
// each Latin character as a text of its own, and the tool draws them one by one.
#pragma once

#include <string>

#include "model/layer.h"

namespace bestiary::model {

inline constexpr const char* caption_font = "captions";
inline constexpr char32_t last_caption_character = 0x17f;

// Returns the source of the text that holds one character, in UTF-8. A brace is doubled, as the syntax of texts
// requires.
inline std::string caption_source(char32_t character) {
    if (character < 0x80)
        return std::string(character == '{' || character == '}' ? 2 : 1, static_cast<char>(character));
    return {static_cast<char>(0xc0 | character >> 6), static_cast<char>(0x80 | (character & 0x3f))};
}

}  // namespace bestiary::model
