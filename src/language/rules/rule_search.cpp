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

// Adds each word in the tree.
void add_words(const Syntax& tree, std::set<std::string>& names) {
    names.insert(lower_case(tree.text));
    for (const Syntax& child : tree.children) add_words(child, names);
}

// Adds the words in each place where a part might name a kind to spawn.
void add_kinds_in(const Syntax& part, std::set<std::string>& names) {
    if (part.kind == Syntax::Kind::operation && !part.children.empty()) {
        if (part.children.back().text == "spawn") add_kinds_in(part.children.back(), names);
        return;
    }
    // An unknown action is a named rule, which may pass any argument on to `spawn`.
    const Word<ActionOp>* action = find_word(action_words(), part.text);
    if (action != nullptr && action->id != ActionOp::spawn) return;
    for (const Syntax& argument : part.children) {
        if (argument.kind == Syntax::Kind::conditional) add_words(argument, names);
        names.insert(lower_case(argument.text));
    }
}

// Parses the rules of a definition, including its named rules. It reports nothing.
std::vector<RuleSyntax> all_rules_in(const Node& definition) {
    Problems reported_by_compiler;
    std::vector<RuleSyntax> rules = parse_rules_in(definition, reported_by_compiler);
    Rules named;
    if (const Node* define = definition.find("define")) add_strings(*define, named);
    for (const Node* source : named) {
        if (std::optional<RuleSyntax> rule = parse_rule(*source, reported_by_compiler))
            rules.push_back(std::move(*rule));
    }
    return rules;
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
    if (const Node* tables = definition.find("tables")) {
        add_strings(*tables, initial_values);
        for (const Node& table : tables->children) {
            for (const Node& row : table.children) names.insert(lower_case(row.key));
        }
    }
    for (const Node* value : initial_values) names.insert(lower_case(value->text));
    for (const RuleSyntax& rule : all_rules_in(definition)) {
        for (const Syntax& part : rule.parts) add_kinds_in(part, names);
    }
}

void add_argument_words(const Node& definition, std::string_view action, std::set<std::string>& words) {
    for (const RuleSyntax& rule : all_rules_in(definition)) {
        for (const Syntax& part : rule.parts) {
            if (part.text != action) continue;
            for (const Syntax& argument : part.children) add_words(argument, words);
        }
    }
}

void add_sent_names(const Node& definition, std::set<std::string>& names) {
    for (const RuleSyntax& rule : all_rules_in(definition)) {
        for (const Syntax& part : rule.parts) {
            for (std::size_t i = 0; part.text == "send" && i < part.children.size(); ++i) {
                const Syntax& argument = part.children[i];
                if (argument.label.empty() ? i == 1 : argument.label == "message") names.insert(argument.text);
            }
        }
    }
}

}  // namespace bestiary::language
