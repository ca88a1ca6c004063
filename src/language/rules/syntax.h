// Parses the text of a rule into a syntax tree. This is the grammar:
//
//     rule    = step {";" step} ["if" expr]
//     step    = postfix [("=" | "+=" | "-=" | "*=" | "/=") expr]
//     expr    = the operators, loosest first: or; and; not; == != < <= > >=; + -; * / %; unary -
//     postfix = (NUMBER | "(" expr ")" | word) {"." word}
//     word    = NAME ["(" [argument {"," argument}] ")"]       argument = [NAME "="] expr
//
// A NAME can be written in single quotes. `body`, `senses` and `event` form one NAME with the name after their dot.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "language/layer.h"
#include "model/node.h"

namespace bestiary::language {

// A node of a rule's syntax tree. A `word` is a name, with or without arguments, and a `member` is `a.b`.
struct Syntax {
    enum class Kind { number, word, member, operation };

    Kind kind = Kind::number;
    std::string text;  // The name of a word, or the symbol of an operator.
    Number number;
    std::string label;             // For a named argument, its name: the `at` of `at = goal`.
    int offset = 0;                // The byte in the rule's text at which the node starts, or where its operator is.
    int height = 1;                // The number of levels in this subtree.
    std::vector<Syntax> children;  // A word's arguments, an operator's operands, or the two sides of a dot.
};

struct RuleSyntax {
    std::vector<Syntax> steps;  // The actions before `if`. An assignment is an `operation`.
    std::optional<Syntax> condition;
};

// These functions parse the text of a node. They report the first syntax error, and then return nothing.
std::optional<RuleSyntax> parse_rule(const Node& source, Problems& problems);
std::optional<Syntax> parse_expression(const Node& source, Problems& problems);

// Reports an error at a byte offset in the node's text.
void report_at(Problems& problems, const Node& source, int offset, std::string message);

// Returns the file, line and column of a byte offset in the node's text.
Place place_at(const Node& source, int offset);

// Tells whether a rule can use the name without quotes.
bool is_plain_name(std::string_view name);

}  // namespace bestiary::language
