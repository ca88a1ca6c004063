// Evaluates the header Plural-Forms of a PO file, which says in C's syntax which plural form each count takes.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include <bestiary/error.h>

#include "bake/layer.h"

namespace bestiary::baker {

struct PluralRule {
    std::size_t form_count = 0;
    std::vector<std::uint8_t> forms;  // It has the same indexes as Language::plural_forms.
};

// The rule of English, which is also that of a file without the header.
inline constexpr std::string_view usual_plural_rule = "nplurals=2; plural=(n != 1);";

// Takes the header's value. A problem has no place.
Result<PluralRule> read_plural_rule(std::string_view header);

}  // namespace bestiary::baker
