#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "bake/layer.h"
#include "model/node.h"

namespace bestiary::baker {

// `file` is the name that messages give.
std::optional<Node> parse_toml(std::string_view text, const std::string& file, Problems& problems);

}  // namespace bestiary::baker
