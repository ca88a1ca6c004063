#include "language/rules/whole_game_checks.h"

#include <algorithm>

#include <fmt/core.h>

#include "language/problems.h"
#include "language/rules/dependencies.h"
#include "language/rules/vocabulary.h"

namespace bestiary::language {
namespace {

const std::string& text_of(MessageId message, const Symbols& symbols) {
    return symbols.messages.all()[static_cast<std::size_t>(message) - static_cast<std::size_t>(MessageId::first_named)];
}

// Suggests a similar name if there is one, or else returns `otherwise`. Listing every message would not help.
std::string near_miss(const std::string& name, const std::vector<std::string>& known, const std::string& otherwise) {
    const std::string fix = suggestion(name, known);
    return fix.ends_with('?') ? fix : otherwise;
}

// Reports a state whose only exits led to states that have been taken away.
void check_states_keep_an_exit(const Scope& scope, Problems& problems) {
    if (scope.lost_exits.empty()) return;
    const std::set<StateId> reached = reachable_states(scope.transitions, scope.kind.start);
    for (const auto& [state, removed] : scope.lost_exits) {
        const auto first = scope.transitions.lower_bound({state, 0});
        const auto end = scope.transitions.upper_bound({state, no_state});
        const auto leaves = [](const auto& change) { return change.first != change.second; };
        if (state == no_state || !reached.contains(state) || std::any_of(first, end, leaves)) continue;
        add_error(problems, scope.removed_states.at(removed),
                  R"(without "{0}", the state "{1}" of {2} has no way out; give states.{1}.go a transition, or set it )"
                  R"(to [] to stay there)",
                  removed, scope.kind.states[state].name, scope.kind.name);
    }
}

}  // namespace

std::set<StateId> reachable_states(const StateChanges& changes, StateId start) {
    std::set<StateId> reached{no_state, start};
    for (std::vector<StateId> open(reached.begin(), reached.end()); !open.empty();) {
        const StateId from = open.back();
        open.pop_back();
        for (auto transition = changes.lower_bound({from, 0}); transition != changes.end() && transition->first == from;
             ++transition) {
            if (reached.insert(transition->second).second) open.push_back(transition->second);
        }
    }
    return reached;
}

void check_states_are_reached(const BehaviorDef& def, const Scope& scope, Problems& problems) {
    check_states_keep_an_exit(scope, problems);
    // A C++ action can request any state, so every state may be reachable.
    if (!tables_of(scope.game.extensions).actions.empty()) return;
    const std::set<StateId> reached = reachable_states(scope.transitions, scope.kind.start);
    for (std::size_t i = 0; i < std::min(def.states.size(), scope.kind.states.size()); ++i) {
        const Located& name = def.states[i].name;
        if (reached.contains(static_cast<StateId>(i))) continue;
        // An unused inherited state is normal. The exception is the stock state `die`: an author who replaces `any`
        // rarely means to make the creature immortal.
        if (name.text == "die" && is_stock(name.place) && !def.transitions.empty()) {
            add_warning(problems, line_of(*def.transitions.front()),
                        R"(this replaces the inherited "any", so it never dies; add "..." to the list)");
        }
        if (name.place.file != scope.file) continue;
        add_warning(problems, name.place, R"(nothing leads to the state "{0}"; add "{0} if …" to a go, or take it out)",
                    name.text);
    }
}

void check_messages(const Game& game, const Symbols& symbols, Problems& problems) {
    std::set<MessageId> heard;
    for (const Kind& kind : game.kinds) heard.insert(kind.hears.begin(), kind.hears.end());
    std::vector<std::string> handled_messages;
    for (const Located& name : symbols.handled_messages) handled_messages.push_back(name.text);
    std::set<std::string> sent(game.extensions.messages.begin(), game.extensions.messages.end());
    for (const SentMessage& message_sent : symbols.sent_messages) {
        std::string name = "…";
        bool arrives = false;
        for (const Value value : possible_values(game, message_sent.message)) {
            const auto message = static_cast<MessageId>(value);
            name = *sent.insert(text_of(message, symbols)).first;
            const auto listens = [&](KindId kind) { return game.kind(kind).listens(message); };
            arrives |= message_sent.to.empty() ? heard.contains(message)
                                               : std::any_of(message_sent.to.begin(), message_sent.to.end(), listens);
        }
        if (arrives || is_stock(message_sent.place)) continue;
        const std::string whom = message_sent.to.size() == 1 ? game.kind(message_sent.to[0]).name : "the receiver";
        add_error(problems, message_sent.place, "nobody that this goes to hears \"{}\"{}", name,
                  near_miss(name, handled_messages, fmt::format("; add on.{} to {}", name, whom)));
    }
    std::vector<std::string> known(sent.begin(), sent.end());
    known.insert(known.end(), game.messages.begin(),
                 game.messages.begin() + static_cast<std::ptrdiff_t>(game.frame_events));
    for (const BuiltinMessage& builtin : builtin_messages()) known.emplace_back(builtin.name);
    for (const Located& name : symbols.handled_messages) {
        if (sent.contains(name.text) || is_stock(name.place)) continue;
        const std::string otherwise = fmt::format("; add send(…, {}) to a rule, or the event to a frame", name.text);
        add_error(problems, name.place, "nothing sends the message \"{}\"{}", name.text,
                  near_miss(name.text, known, otherwise));
    }
}

}  // namespace bestiary::language
