// Finds the words and names that are allowed at one place in a rule.
#pragma once

#include <span>

#include "tools/editor/text/game_names.h"
#include "tools/editor/text/rule_tokens.h"

namespace bestiary::tools::text_help {

// `before` has the rule's tokens up to that place, and `path` leads to the key that holds the rule.
Suggestions suggest_in_rule(std::span<const RuleToken> before, const KeyPath& path, StringUse use,
                            const GameNames& names);

}  // namespace bestiary::tools::text_help
