#include "language/rules/rule_search.h"

#include "language/keys/definitions.h"
#include "language/rules/vocabulary.h"

namespace bestiary::language {
namespace {

void add_strings(const Node& node, Rules& found) {
    if (node.type == Node::Type::text) found.push_back(&node);
    for (const Node& child : node.children) add_strings(child, found);
}

void add_rules(const Node& node, const ValueSchema& schema, Rules& found) {
    using enum ValueSchema::Type;
    if (schema.holds_rules) return add_strings(node, found);
    if (schema.type == either || (schema.type == list && node.type != Node::Type::list)) {
        for (const ValueSchema& part : schema.parts) add_rules(node, part, found);
        return;
    }
    for (const Node& child : node.children) {
        if (schema.type == list || schema.type == named) add_rules(child, schema.parts.front(), found);
        if (const KeyDoc* known = find_key(schema.keys, child.key)) add_rules(child, known->schema, found);
    }
}

bool takes_kind(const Syntax& step) {
    const Word<ActionOp>* action = find_word(action_words(), step.text);
    return action != nullptr && std::any_of(action->parameters.begin(), action->parameters.end(),
                                            [](const Parameter& parameter) { return parameter.type == Type::kind; });
}

}  // namespace

std::vector<RuleSyntax> parse_rules_in(const Node& definition, Problems& problems) {
    // game.toml has every key that can hold rules in a level or a creature, so its schema serves for all three.
    Rules sources;
    add_rules(definition, game_form().schema, sources);
    std::vector<RuleSyntax> rules;
    for (const Node* source : sources) {
        if (std::optional<RuleSyntax> rule = parse_rule(*source, problems)) rules.push_back(std::move(*rule));
    }
    return rules;
}

void add_spawnable_names(const Node& definition, std::set<std::string>& names) {
    Rules initial_values;
    if (const Node* vars = definition.find("vars")) add_strings(*vars, initial_values);
    for (const Node* value : initial_values) names.insert(lower_case(value->text));
    Problems reported_by_compiler;
    for (const RuleSyntax& rule : parse_rules_in(definition, reported_by_compiler)) {
        for (const Syntax& step : rule.steps) {
            if (!takes_kind(step)) continue;
            for (const Syntax& argument : step.children) names.insert(lower_case(argument.text));
        }
    }
}

}  // namespace bestiary::language
