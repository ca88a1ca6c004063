// The keys, words and names that can be written at one place in a file.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include <bestiary/error.h>

namespace bestiary::tools::text_help {

struct Suggestion {
    std::string label;
    // One of "key", "action", "word", "variable", "keyword", "name" and "file". The editor colours it by this.
    std::string_view kind;
    std::string parameters;  // It follows the label, as in "(kind, [at])".
    std::string detail;      // What it is, or the value that it takes, such as "a state".
    std::string doc;         // In Markdown.
    Place definition;        // Its file is empty for what is built in.
    // Choosing it writes `before`, the label, `after`, the cursor, and then `closing`.
    std::string before;
    std::string after;
    std::string closing;
    int rank = 0;  // Among those that match the typed letters equally well, a higher one is listed first.
};

// Of several with one label, only the first counts.
using Suggestions = std::vector<Suggestion>;

// The result is valid until the next one is added.
Suggestion& suggest(Suggestions& list, std::string_view label, std::string_view kind, std::string_view detail = {},
                    std::string_view doc = {});

}  // namespace bestiary::tools::text_help
