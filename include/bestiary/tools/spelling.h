/// Suggests a correction for a misspelt name.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace bestiary {

/// Returns text to append to an error about an unknown name: `; did you mean "attack"?`, `; there are: idle, walk`, or
/// nothing.
std::string suggestion(std::string_view unknown, const std::vector<std::string>& known);

}  // namespace bestiary
