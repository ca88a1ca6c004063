#pragma once

#include <string>

#include <nlohmann/json.hpp>

#include "bake/layer.h"

namespace bestiary::baker {

// In quotes. A JSON string is a TOML one too, and this library also builds for a browser.
inline std::string toml_string(const std::string& text) {
    return nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

}  // namespace bestiary::baker
