// Named rules, which the key `define` declares. They are macros: the type checker replaces each use with a copy of the
// definition, in which the parameters are replaced by the arguments. So they cost nothing while a game runs.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "language/keys/forms.h"
#include "language/rules/syntax.h"

namespace bestiary::core::limits {
// How many words, numbers and operators named rules can expand to: in one rule, and in a whole game.
inline constexpr std::int64_t rule_expansion = 20'000;
inline constexpr std::int64_t expansion = 2'000'000;
}  // namespace bestiary::core::limits

namespace bestiary::language {

struct NamedRule {
    Located name;
    std::vector<std::string> parameters;
    Rules sources;  // One value, or any number of rules. A value can be a number or a flag instead of a text.

    // Tells whether the two are written alike, as the copies are that several kinds inherit.
    bool has_text_of(const NamedRule& other) const;
};

using NamedRules = std::map<std::string, NamedRule>;

// One use of a named rule. The nodes that are copied for it point here.
struct Expansion {
    const NamedRule* rule = nullptr;
    const Node* source = nullptr;       // The text that the nodes were parsed from.
    const Expansion* parent = nullptr;  // The named rule in which this one is used, if any.
};

// Reads the entries of a `define`, and checks their syntax. Types are checked at each use.
NamedRules read_named_rules(const std::vector<Named<Rules>>& entries, Problems& problems);

// Parses a named rule as a value. Returns nothing if it is not one.
std::optional<Syntax> parse_named_value(const NamedRule& rule);

// Copies the trees of one use of a named rule.
class Substitution {
public:
    // `arguments` has a tree for each parameter. Each node that is copied takes 1 from `budget`.
    Substitution(const Expansion& expansion, std::vector<Syntax> arguments, std::int64_t& budget);

    // Returns the tree with its parameters replaced. The result is incomplete once `is_too_large` is true.
    Syntax apply(const Syntax& tree) { return copy(tree, true, 0); }
    bool is_too_large() const { return budget_ < 0; }
    // Returns an argument that would draw a random number more than once, or null.
    const Syntax* repeated_random_argument() const;

private:
    Syntax copy(const Syntax& tree, bool is_definition, int depth);

    const Expansion& expansion_;
    std::vector<Syntax> arguments_;
    std::vector<int> uses_;  // How often each argument has been copied.
    std::int64_t& budget_;
};

}  // namespace bestiary::language
