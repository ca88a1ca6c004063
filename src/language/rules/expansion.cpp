// The part of the type checker that expands the uses of named rules. named_rules.h explains them.
#include <algorithm>

#include "language/rules/checker.h"

namespace bestiary::language {

// A creature's own named rule takes priority over the game's. A variable takes priority over both.
const NamedRule* Checker::named_rule(const Syntax& tree) {
    if (tree.kind != Syntax::Kind::word || variable_named(tree)) return nullptr;
    if (is_stock_word(tree) || (is_stock_text(tree) && find_word(action_words(), tree.text) != nullptr)) return nullptr;
    const std::vector<NamedRules>& by_kind = scope_.symbols.named_rules;
    const auto rule_of = [&](std::size_t kind) -> const NamedRule* {
        for (const std::size_t owner : {kind, std::size_t{0}}) {
            if (const auto found = by_kind[owner].find(tree.text); found != by_kind[owner].end()) return &found->second;
        }
        return nullptr;
    };
    if (!subject_) return rule_of(static_cast<std::size_t>(scope_.id));
    // The rule is expanded now, so it must mean the same for every kind that the subject can have.
    const NamedRule* found = nullptr;
    for (std::size_t i = 0; i < (subject_->empty() ? by_kind.size() : subject_->size()); ++i) {
        const NamedRule* rule = rule_of(subject_->empty() ? i : static_cast<std::size_t>((*subject_)[i]));
        if (found == nullptr) found = rule;
        if (rule == nullptr || rule->has_text_of(*found)) continue;
        error(tree, R"("{}" has one meaning at {}:{} and another at {}:{}; have each creature set a variable to it)",
              tree.text, found->name.place.file, found->name.place.line, rule->name.place.file, rule->name.place.line);
        break;
    }
    return found;
}

// Parses one text of a named rule, and puts the use's arguments into it. A value becomes the result's only part.
std::optional<RuleSyntax> Checker::expand(const Syntax& use, const NamedRule& rule, const Node& source, bool as_value) {
    std::int64_t& left_in_game = scope_.symbols.expansion_left;
    // A syntax error in the text has been reported, and so has a limit that has been passed.
    if (source.type == Node::Type::table || expansion_left_ < 0 || left_in_game < 0) return std::nullopt;
    int nesting = 0;
    for (const Expansion* outer = use.from; outer != nullptr; outer = outer->parent, ++nesting) {
        if (outer->rule != &rule) continue;
        error(use, R"(the named rule "{}" uses itself, which would never end; take that use out)", use.text);
        return std::nullopt;
    }
    std::vector<Parameter> parameters;
    for (const std::string& parameter : rule.parameters) parameters.push_back({parameter, Type::nothing});
    const std::optional<std::vector<const Syntax*>> given = match_arguments(use, parameters);
    if (!given) return std::nullopt;

    Problems ignored;
    std::optional<RuleSyntax> syntax = as_value ? std::nullopt : parse_rule(source, ignored);
    if (std::optional<Syntax> value = as_value ? parse_named_value(rule) : std::nullopt) syntax = {{std::move(*value)}};
    if (!syntax) {
        error(use, "\"{}\" {}", use.text,
              as_value ? "does something, and has no value; put it before any \"if\""
                       : "is a value, and does nothing; put it after \"if\" or \"=\"");
        return std::nullopt;
    }
    std::vector<Syntax> arguments;
    for (const Syntax* argument : *given) arguments.push_back(*argument);
    const std::int64_t left_before = expansion_left_;
    Substitution substitution(expansions_.emplace_front(Expansion{&rule, &source, use.from}), std::move(arguments),
                              expansion_left_);
    for (Syntax& part : syntax->parts) part = substitution.apply(part);
    if (syntax->condition) syntax->condition = substitution.apply(*syntax->condition);
    left_in_game -= left_before - expansion_left_;
    if (substitution.is_too_large() || left_in_game < 0 || nesting > limits::nesting) {
        expansion_left_ = -1;
        add_error(problems_, line_of(source_),
                  "named rules can expand to {} words in one rule and {} in a game, and can nest {} deep; this rule "
                  "needs more, so set a variable to a part of it",
                  limits::rule_expansion, limits::expansion, limits::nesting);
        return std::nullopt;
    }
    if (const Syntax* argument = substitution.repeated_random_argument()) {
        error(*argument, R"("{}" uses this more than once, and it would differ each time; set a variable to it first)",
              use.text);
    }
    return syntax;
}

Checker::TypedExpr Checker::named_value(const Syntax& use, const NamedRule& rule, Wanted wanted) {
    if (rule.sources.empty()) return error(use, R"("{}" is an empty list, and has no value; give it one)", use.text);
    const std::optional<RuleSyntax> value = expand(use, rule, *rule.sources.front(), true);
    return value ? compile(value->parts.front(), wanted) : TypedExpr{};
}

void Checker::named_actions(const Syntax& use, const NamedRule& rule, std::vector<ActionCall>& actions) {
    // An action that is passed as an argument nests without lengthening the chain of Syntax::from.
    if (depth_ > max_tree_height) return (void)error(use, "this is nested too deeply; split it");
    ++depth_;
    for (const Node* source : rule.sources) {
        const std::optional<RuleSyntax> syntax = expand(use, rule, *source, false);
        if (!syntax) break;
        const std::size_t first = actions.size();
        if (syntax->condition)
            actions.push_back({.op = ActionOp::only_if, .args = {expression(*syntax->condition, Type::flag)}});
        for (const Syntax& part : syntax->parts) compile_action(part, actions);
        if (syntax->condition) actions[first].index = static_cast<std::uint32_t>(actions.size() - first - 1);
    }
    --depth_;
}

}  // namespace bestiary::language
