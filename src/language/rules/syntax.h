// Parses the text of a rule into a syntax tree. This is the grammar:
//
//     rule    = part {";" part} ["if" expr]
//     part    = postfix [("=" | "+=" | "-=" | "*=" | "/=") expr]
//     expr    = simple ["if" simple "else" expr]
//     simple  = the operators, loosest first: or; and; not; == != < <= > >=; + -; * / %; unary -
//     postfix = (NUMBER | COLOUR | "(" expr ")" | word) {"." word | "[" expr "]"}
//     word    = NAME ["(" [argument {"," argument}] ")"]       argument = [NAME "="] expr
//
// An "if" that has no "else" is the rule's own. A NAME can be written in single quotes, between which two quotes stand
// for one. `body`, `senses` and `event` form one NAME with the name after their dot.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/limits.h"
#include "language/developer_text.h"
#include "model/node.h"

namespace bestiary::language {

struct Expansion;

// A node of a rule's syntax tree. A `word` is a name, with or without arguments, a `member` is `a.b`, and an `index` is
// `a[b]`. The children of a `conditional` are `a`, `b` and `c` in `a if b else c`.
struct Syntax {
    enum class Kind { number, color, word, member, index, conditional, operation };
    // After a dot, as in `target.distance(home)`, the word is about the other creature but its arguments are not. Such
    // an argument belongs to the `asker`, whose rule this is, or else to an `outer` creature before another dot.
    enum class Owner { subject, asker, outer };

    Kind kind = Kind::number;
    std::string text;              // The name of a word, or the symbol of an operator.
    Number number;                 // For a colour, `number.raw` is its Value.
    std::string label;             // For a named argument, its name: the `at` of `at = goal`.
    int offset = 0;                // The byte in the rule's text at which the node starts, or where its operator is.
    int height = 1;                // The number of levels in this subtree.
    std::vector<Syntax> children;  // A word's arguments, an operator's operands, or the two sides of a dot.
    bool is_quoted = false;
    // The type checker sets the last two members.
    Owner owner = Owner::subject;
    const Expansion* from = nullptr;  // The use of a named rule that this node was copied from, if any.
};

inline bool is_bare_word(const Syntax& tree) { return tree.kind == Syntax::Kind::word && tree.children.empty(); }

struct RuleSyntax {
    std::vector<Syntax> parts;  // The actions before `if`. An assignment is an `operation`.
    std::optional<Syntax> condition;
};

// Checking and running a rule recurse once for each level of its tree, so this limit protects the stack.
inline constexpr int max_tree_height = 2 * limits::nesting;

// These functions parse the text of a node. They report the first syntax error, and then return nothing.
std::optional<RuleSyntax> parse_rule(const Node& source, Problems& problems);
std::optional<Syntax> parse_expression(const Node& source, Problems& problems);

// Reports an error at a byte offset in the node's text.
void report_at(Problems& problems, const Node& source, int offset, DeveloperText message);

// Returns the file, line and column of a byte offset in the node's text.
Place place_at(const Node& source, int offset);

// Tells whether a rule can use the name without quotes.
bool is_plain_name(std::string_view name);

}  // namespace bestiary::language
