// Reads gettext's PO format, in which translators work.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include <bestiary/error.h>

#include "bake/layer.h"

namespace bestiary::baker {

inline constexpr std::int64_t max_po_bytes = std::int64_t{32} << 20;

// One `msgstr`.
struct PoString {
    std::string text;
    int line = 0;
};

struct PoEntry {
    std::string context;
    std::string id;               // It is empty in the entry that holds the file's header.
    std::vector<PoString> forms;  // There is one, or one for each plural form.
    bool is_plural = false;
    bool is_fuzzy = false;  // The translation is a guess that nobody has confirmed.
    int line = 0;           // The line of `msgid`.
};

// Returns the entries in order, without the obsolete ones, or else the first error. Errors call the file `name`.
Result<std::vector<PoEntry>> read_po(std::string_view bytes, const std::string& name);

// Returns a text in quotes, with escapes. A text with line breaks takes several lines.
std::string po_quoted(std::string_view text);

}  // namespace bestiary::baker
