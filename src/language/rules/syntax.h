// The grammar of rules:
//
//     rule    = step {";" step} ["if" expr]
//     step    = postfix [("=" | "+=" | "-=" | "*=" | "/=") expr]
//     expr    = the operators, loosest first: or; and; not; == != < <= > >=; + -; * / %; unary -
//     postfix = (NUMBER | "(" expr ")" | word) {"." word}
//     word    = NAME ["(" [argument {"," argument}] ")"]       argument = [NAME "="] expr
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "language/layer.h"
#include "model/node.h"

namespace bestiary::language {

struct Syntax {
    enum class Kind { number, word, member, operation };

    Kind kind = Kind::number;
    std::string text;  // A word's name or an operator's sign.
    Number number;
    std::string label;  // The `at` of `at = goal`, on an argument.
    int offset = 0;     // In the rule's text.
    int height = 1;
    std::vector<Syntax> children;  // Arguments; operands; or a member's holder and its word.
};

struct RuleSyntax {
    std::vector<Syntax> steps;  // An assignment is an operation.
    std::optional<Syntax> condition;
};

std::optional<RuleSyntax> parse_rule(const Node& source, Problems& problems);
std::optional<Syntax> parse_expression(const Node& source, Problems& problems);

// Adds an error at a letter of the node's text.
void report_at(Problems& problems, const Node& source, int offset, std::string message);

// The place of a letter of the node's text.
Place place_at(const Node& source, int offset);

// Whether a rule can use the name without quotes.
bool is_plain_name(std::string_view name);

}  // namespace bestiary::language
