// What the baker knows about a language from its code alone.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "bake/layer.h"

namespace bestiary::baker {

// Turns "pt-br" into "pt_BR" and "zh-hant" into "zh_Hant". Returns nothing if the text is not a language's code.
std::optional<std::string> standard_language_code(std::string_view text);

// Turns "pt_BR" into "pt", and that into an empty text.
std::string parent_language(const std::string& code);
// Turns "zh_Hant_TW" into "zh".
inline std::string base_language(const std::string& code) { return code.substr(0, code.find('_')); }

// Returns a language's name for itself, as in "Português (BR)", if it is among the widely used ones.
std::optional<std::string> native_language_name(const std::string& code);

bool is_written_right_to_left(const std::string& code);

}  // namespace bestiary::baker
