#include "language/rules/loose_ends.h"

#include <algorithm>

#include <fmt/core.h>

#include "language/rules/vocabulary.h"

namespace bestiary::language {
namespace {

const std::string& text_of(MessageId message, const Symbols& symbols) {
    return symbols.messages.all()[static_cast<std::size_t>(message) - static_cast<std::size_t>(MessageId::first_named)];
}

// Only a near miss: a list of all messages would not help.
std::string near_miss(const std::string& name, const std::vector<std::string>& known, const std::string& otherwise) {
    const std::string fix = suggestion(name, known);
    return fix.ends_with('?') ? fix : otherwise;
}

}  // namespace

void check_states_are_reached(const BrainDef& def, const Scope& scope, Problems& problems) {
    // A program's action can ask for any state.
    if (!tables_of(scope.game.extensions).actions.empty()) return;
    std::set<StateId> reached{no_state, scope.kind.start};
    for (std::vector<StateId> open(reached.begin(), reached.end()); !open.empty();) {
        const StateId from = open.back();
        open.pop_back();
        for (auto way = scope.ways.lower_bound({from, 0}); way != scope.ways.end() && way->first == from; ++way) {
            if (reached.insert(way->second).second) open.push_back(way->second);
        }
    }
    for (std::size_t i = 0; i < std::min(def.states.size(), scope.kind.states.size()); ++i) {
        const Located& name = def.states[i].name;
        if (reached.contains(static_cast<StateId>(i))) continue;
        // What it inherits, it may well leave unused. But an `any` of its own seldom means to make it immortal.
        if (name.text == "die" && is_stock(name.place) && !def.transitions.empty()) {
            const Place& any = def.transitions.front()->place;
            problems.push_back({{any.file, any.line},
                                R"(this replaces the inherited "any", so it never dies; add "..." to the list)",
                                true});
        }
        if (name.place.file != scope.file) continue;
        problems.push_back(
            {name.place,
             fmt::format(R"(nothing leads to the state "{0}"; add "{0} if …" to a go, or take it out)", name.text),
             true});
    }
}

void check_messages(const Game& game, const Symbols& symbols, Problems& problems) {
    std::set<MessageId> heard;
    for (const Kind& kind : game.kinds) heard.insert(kind.hears.begin(), kind.hears.end());
    std::vector<std::string> awaited;
    for (const Located& name : symbols.awaited) awaited.push_back(name.text);
    std::set<std::string> sent(game.extensions.messages.begin(), game.extensions.messages.end());
    for (const Sending& sending : symbols.sendings) {
        const std::string& name = text_of(sending.message, symbols);
        sent.insert(name);
        const auto listens = [&](KindId kind) { return game.kind(kind).listens(sending.message); };
        const bool arrives = sending.to.empty() ? heard.contains(sending.message)
                                                : std::any_of(sending.to.begin(), sending.to.end(), listens);
        if (arrives || is_stock(sending.place)) continue;
        const std::string whom = sending.to.size() == 1 ? game.kind(sending.to[0]).name : "the receiver";
        problems.push_back(
            {sending.place, fmt::format("nobody that this goes to hears \"{}\"{}", name,
                                        near_miss(name, awaited, fmt::format("; add on.{} to {}", name, whom)))});
    }
    std::vector<std::string> known(sent.begin(), sent.end());
    known.insert(known.end(), game.messages.begin(),
                 game.messages.begin() + static_cast<std::ptrdiff_t>(game.frame_events));
    for (const BuiltinMessage& builtin : builtin_messages()) known.emplace_back(builtin.name);
    for (const Located& name : symbols.awaited) {
        if (sent.contains(name.text) || is_stock(name.place)) continue;
        const std::string otherwise = fmt::format("; add send(…, {}) to a rule, or the event to a frame", name.text);
        problems.push_back({name.place, fmt::format("nothing sends the message \"{}\"{}", name.text,
                                                    near_miss(name.text, known, otherwise))});
    }
}

}  // namespace bestiary::language
