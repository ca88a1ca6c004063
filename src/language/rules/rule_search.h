// Finds the rules in a definition before it is compiled. The baker uses this to learn which stock creatures a game
// needs, and to check the syntax of a definition whose parent is missing.
#pragma once

#include <set>
#include <string>

#include "language/rules/syntax.h"

namespace bestiary::language {

// Parses each rule in the tree of game.toml, a level or a creature, and reports the rules that have a syntax error.
std::vector<RuleSyntax> parse_rules_in(const Node& definition, Problems& problems);

// Adds, in lower case, each name that the definition might use as a kind to spawn. These are the arguments of its
// actions that take a kind, and the names that its variables and tables hold.
void add_spawnable_names(const Node& definition, std::set<std::string>& names);

// Adds, in lower case, each word in the arguments that the definition's rules pass to this action.
void add_argument_words(const Node& definition, std::string_view action, std::set<std::string>& words);

// Adds the name of each message that the definition's rules pass to `send`.
void add_sent_names(const Node& definition, std::set<std::string>& names);

}  // namespace bestiary::language
