#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "content/node.h"

namespace bestiary {

// `file` is the name that messages give.
std::optional<Node> parse_toml(std::string_view text, const std::string& file, Problems& problems);

}  // namespace bestiary
