#include "tools/inspector/state_edges.h"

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

void add_edges(const Game& game, const Script& script, StateId from, std::vector<StateEdge>& edges) {
    for (const Transition& rule : script.transitions) edges.push_back({from, rule.to, condition_of(*rule.source)});
    const auto add = [&](const Statements& statements, const std::string& key) {
        for (const Statement& statement : statements) {
            const StateId to = go_target(game, statement);
            if (to == no_state) continue;
            const std::string condition = condition_of(*statement.source);
            edges.push_back({from, to, condition.empty() ? key : (key + " if ").append(condition)});
        }
    };
    add(script.enter, "enter");
    add(script.each_tick, "do");
    add(script.exit, "exit");
    for (const Handler& handler : script.handlers) add(handler.statements, handler_key(handler));
}

}  // namespace

std::vector<StateEdge> state_edges(const Game& game, const Kind& kind) {
    std::vector<StateEdge> edges;
    add_edges(game, kind.script, no_state, edges);
    for (std::size_t state = 0; state < kind.states.size(); ++state)
        add_edges(game, kind.states[state].script, static_cast<StateId>(state), edges);
    return edges;
}

StateId go_target(const Game& game, const Statement& statement) {
    StateId asked = no_state;
    for (const ActionCall& command : statement.actions) {
        const Expr& state = game.expressions[command.args[0]];
        if (command.op == ActionOp::go && state.op == ExprOp::constant) asked = static_cast<StateId>(state.constant);
    }
    return asked;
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
