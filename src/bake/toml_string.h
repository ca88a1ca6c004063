// Quotes a string for the tools that write TOML files.
#pragma once

#include <string>

#include <nlohmann/json.hpp>

#include "bake/layer.h"

namespace bestiary::baker {

// Returns the text in double quotes, with escapes. The escapes that the JSON library writes mean the same in TOML.
// Invalid UTF-8 is replaced with U+FFFD.
inline std::string toml_string(const std::string& text) {
    return nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

}  // namespace bestiary::baker
