#include "tools/debugger/state_edges.h"

#include <set>

#include <fmt/core.h>

#include "language/rules/dependencies.h"
#include "language/rules/syntax.h"

namespace bestiary::tools {
namespace {

// Returns the text after the rule's "if", or an empty string if the rule has no condition.
std::string condition_of(const Node& rule) {
    Problems none;
    const std::optional<RuleSyntax> syntax = parse_rule(rule, none);
    if (!syntax || !syntax->condition) return "";
    const Syntax* first = &*syntax->condition;
    while (!first->children.empty() && first->children.front().offset <= first->offset)
        first = &first->children.front();
    const std::size_t keyword = rule.text.rfind("if", static_cast<std::size_t>(first->offset) - 1);
    return rule.text.substr(rule.text.find_first_not_of(" \t\r\n", keyword + 2));
}

// Whether a transition names its state outright, and not by a variable, a named rule or a conditional value.
bool names_state(const Node& rule, const std::string& state) {
    Problems none;
    const std::optional<RuleSyntax> syntax = parse_rule(rule, none);
    return syntax && is_bare_word(syntax->parts.front()) && syntax->parts.front().text == state;
}

void add_edges(const Game& game, const Kind& kind, const Script& script, StateId from, std::vector<StateEdge>& edges) {
    for (const Transition& rule : script.transitions) {
        const bool is_plain = names_state(*rule.source, state_name(kind, rule.to));
        edges.push_back({from, rule.to, is_plain ? condition_of(*rule.source) : rule.source->text});
    }
    const auto add = [&](const Statements& statements, const std::string& key) {
        // One rule can be several statements, but has one edge to each state.
        std::set<std::pair<const Node*, StateId>> added;
        for (const Statement& statement : statements) {
            for (const StateId to : go_targets(game, statement)) {
                if (!added.emplace(statement.source, to).second) continue;
                const std::string condition = condition_of(*statement.source);
                // A condition that is not in the rule's text is that of a named rule.
                const std::string label = !condition.empty() ? fmt::format("{} if {}", key, condition)
                                          : statement.condition != no_expr
                                              ? fmt::format("{}: {}", key, statement.source->text)
                                              : key;
                edges.push_back({from, to, label});
            }
        }
    };
    add(script.enter, "enter");
    add(script.steps, "steps");
    add(script.each_tick, "do");
    add(script.exit, "exit");
    for (const Handler& handler : script.handlers) add(handler.statements, handler_key(handler));
}

}  // namespace

std::vector<StateEdge> state_edges(const Game& game, const Kind& kind) {
    std::vector<StateEdge> edges;
    add_edges(game, kind, kind.script, no_state, edges);
    for (std::size_t state = 0; state < kind.states.size(); ++state)
        add_edges(game, kind, kind.states[state].script, static_cast<StateId>(state), edges);
    return edges;
}

std::vector<StateId> go_targets(const Game& game, const Statement& statement) {
    std::vector<StateId> states;
    for (const ActionCall& call : statement.actions) {
        if (call.op != ActionOp::go) continue;
        for (const Value state : possible_values(game, call.args[0])) states.push_back(static_cast<StateId>(state));
    }
    return states;
}

// The prefix is rebuilt from the type of the message, because a rule's node stores only the last part of its key.
std::string handler_key(const Handler& handler) {
    const MessageId id = handler.message;
    const char* head = is_touch(id)                     ? "touch."
                       : is_frame(id)                   ? "frame."
                       : id >= MessageId::first_frame   ? ""
                       : id >= MessageId::first_release ? "release."
                       : id >= MessageId::first_press   ? "press."
                                                        : "";
    const std::string last = handler.statements.empty() ? "" : handler.statements.front().source->key;
    return "on." + (last.starts_with(head) ? last : head + last);
}

std::string state_name(const Kind& kind, StateId state) {
    return state == gone_state ? "gone" : state == no_state ? "any" : kind.states[state].name;
}

}  // namespace bestiary::tools
