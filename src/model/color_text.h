// Converts colours to and from the text "#rrggbb" or "#rrggbbaa".
#pragma once

#include <optional>
#include <string_view>

#include "model/rules.h"

namespace bestiary::model {

std::optional<Color> parse_color(std::string_view text);
// Returns the text of a value of Type::color, or "" for `none`. The text is valid until the program ends.
std::string_view color_text(Value color);

}  // namespace bestiary::model
