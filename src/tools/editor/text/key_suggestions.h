// Finds the keys that a table can have, and the values that a key can have.
#pragma once

#include "tools/editor/text/game_names.h"

namespace bestiary::tools::text_help {

// In the header of a [table], only the keys that can be tables are given.
Suggestions suggest_keys(const KeyPath& table, bool in_header, const GameNames& names);
// Outside quotes, a suggested string brings its own.
Suggestions suggest_values(const KeySlot& slot, bool in_quotes, const GameNames& names);

}  // namespace bestiary::tools::text_help
