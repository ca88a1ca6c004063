#include "tools/editor/text/suggestions.h"

namespace bestiary::tools::text_help {

Suggestion& suggest(Suggestions& list, std::string_view label, std::string_view kind, std::string_view detail,
                    std::string_view doc) {
    Suggestion& added = list.emplace_back();
    added.label = label;
    added.kind = kind;
    added.detail = detail;
    added.doc = doc;
    // What is particular to the game, or to this place, is likelier than the many built-in words.
    added.rank = kind == "name" ? 1 : 0;
    return added;
}

}  // namespace bestiary::tools::text_help
