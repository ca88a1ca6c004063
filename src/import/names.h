// Names that people and their systems spell in several ways.
#pragma once

#include <string>
#include <string_view>

#include "import/layer.h"

namespace bestiary::importers {

// Equal whatever the letter case, in any script, and whether accents are stored with their letters or after them.
std::string folded(std::string_view name);
// Also equal for "One way", "one_way", "one-way" and "OneWay".
std::string loosely(std::string_view name);

}  // namespace bestiary::importers
