#include "tools/inspector/rule_values.h"

#include <algorithm>

#include <fmt/format.h>

#include "language/rules/syntax.h"
#include "language/rules/vocabulary.h"
#include "sim/rules/rules.h"

namespace bestiary::tools {
namespace {

std::string number_text(double value, int decimals = 6) {
    std::string text = fmt::format("{:.{}f}", value, decimals);
    text.erase(text.find_last_not_of('0') + 1);
    return text.ends_with('.') ? text.substr(0, text.size() - 1) : text;
}

// Returns the precedence of the tree's top operator. A higher number binds more tightly.
int precedence(const Syntax& tree) {
    if (tree.kind == Syntax::Kind::conditional) return -1;
    if (tree.kind != Syntax::Kind::operation) return 7;
    if (tree.children.size() == 1) return tree.text == "not" ? 2 : 6;
    if (tree.text == "or" || tree.text == "and") return tree.text == "or" ? 0 : 1;
    return tree.text == "+" || tree.text == "-" ? 4 : tree.text.find_first_of("*/%") == 0 ? 5 : 3;
}

// Prints a syntax tree as rule text, in brackets if its precedence is below `min_precedence`.
std::string source_text(const Syntax& tree, int min_precedence = -1) {
    const std::vector<Syntax>& parts = tree.children;
    const int own = precedence(tree);
    if (own < min_precedence) return "(" + source_text(tree) + ")";
    if (tree.kind == Syntax::Kind::number) return number_text(tree.number.to_double());
    if (tree.kind == Syntax::Kind::member) return source_text(parts[0], own) + "." + source_text(parts[1]);
    if (tree.kind == Syntax::Kind::color) return tree.text;
    if (tree.kind == Syntax::Kind::index)
        return fmt::format("{}[{}]", source_text(parts[0], own), source_text(parts[1]));
    if (tree.kind == Syntax::Kind::conditional)
        return fmt::format("{} if {} else {}", source_text(parts[0], 0), source_text(parts[1], 0),
                           source_text(parts[2]));
    if (tree.kind == Syntax::Kind::word) {
        std::vector<std::string> arguments;
        for (const Syntax& part : parts) arguments.push_back(source_text(part));
        return parts.empty() ? tree.text : fmt::format("{}({})", tree.text, fmt::join(arguments, ", "));
    }
    if (parts.size() == 1) return (tree.text == "not" ? "not " : "-") + source_text(parts[0], own);
    return fmt::format("{} {} {}", source_text(parts[0], own), tree.text, source_text(parts[1], own + 1));
}

std::string term_text(const Simulation& sim, const Term& term, Slot slot) {
    if (draws_random(*sim.game, term.id)) return "by chance";
    const Expr& expr = sim.game->expressions[term.id];
    if (expr.op == ExprOp::member && !sim.creatures.alive(to_creature(evaluate_pure(sim, expr.args[0], slot))))
        return "(no such creature)";
    const Value value = evaluate_pure(sim, term.id, slot);
    if (expr.op == ExprOp::lost && value == long_ago.in_seconds().raw) return "for ever";
    return term.type == Type::number ? number_text(number(value).to_double(), 3) : value_text(sim, term.type, value);
}

// Walks a syntax tree, and collects "term = value" for each term that is not a constant.
void collect_terms(const Simulation& sim, const Node& source, const Syntax& tree, Slot slot,
                   std::vector<std::string>& found) {
    const std::vector<Term>& terms = sim.game->terms;
    const auto term = std::ranges::find_if(terms, [&](const Term& one) {
        return one.source == &source && one.offset == tree.offset && one.height == tree.height;
    });
    if (term != terms.end()) {
        const Expr& expr = sim.game->expressions[term->id];
        if (expr.op == ExprOp::constant || term->type > Type::color) return;
        const std::string item = fmt::format("{} = {}", source_text(tree), term_text(sim, *term, slot));
        if (std::ranges::count(found, item) == 0) found.push_back(item);
        // The terms inside a selector or a member access belong to other creatures, so they have no value for this one.
        if (is_selector(expr.op) || is_row_selector(expr.op) || tree.kind == Syntax::Kind::member) return;
    }
    for (const Syntax& part : tree.children) collect_terms(sim, source, part, slot, found);
}

std::string term_values(const Simulation& sim, const Node& source, const Syntax& tree, Slot slot) {
    std::vector<std::string> found;
    collect_terms(sim, source, tree, slot, found);
    return fmt::format("{}", fmt::join(found, ", "));
}

}  // namespace

std::string value_text(const Simulation& sim, Type type, Value value) {
    if (type == Type::flag) return value != 0 ? "true" : "false";
    if (type == Type::creature) return creature_label(sim, to_creature(value));
    if (type == Type::name) return value == no_name ? "none" : sim.game->named(value).text;
    if (type == Type::color) return fmt::format("#{:08x}", value);
    if (type != Type::point) return number_text(number(value).to_double());
    if (value == no_point) return "none";
    return fmt::format("({}, {})", number_text(to_point(value).x.to_double(), 1),
                       number_text(to_point(value).y.to_double(), 1));
}

bool draws_random(const Game& game, ExprId expression) {
    if (expression == no_expr) return false;
    const Expr& expr = game.expressions[expression];
    return (expr.op != ExprOp::extension && (traits_of(expr.op) & draws) != 0) ||
           std::ranges::any_of(expr.args, [&](ExprId argument) { return draws_random(game, argument); });
}

std::optional<bool> holds_now(const Simulation& sim, ExprId condition, Slot slot) {
    if (draws_random(*sim.game, condition)) return std::nullopt;
    return condition == no_expr || evaluate_pure(sim, condition, slot) != 0;
}

std::string rule_values(const Simulation& sim, const Node& rule, Slot slot) {
    Problems none;
    const std::optional<RuleSyntax> syntax = parse_rule(rule, none);
    return syntax && syntax->condition ? term_values(sim, rule, *syntax->condition, slot) : "";
}

std::string expression_values(const Simulation& sim, const Node& expression, Slot slot) {
    Problems none;
    const std::optional<Syntax> tree = parse_expression(expression, none);
    return tree ? term_values(sim, expression, *tree, slot) : "";
}

}  // namespace bestiary::tools
