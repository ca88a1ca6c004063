// Lists a game's rules together with what must be so before each runs, and tells what they do and wait for.
#pragma once

#include "tools/check/rule_index.h"

namespace bestiary::tools {

// A statement or a transition, with all that must be so before it runs.
struct Site {
    KindId kind{};
    std::optional<StateId> state;
    std::optional<MessageId> message;
    const Node* source = nullptr;
    ExprId condition = no_expr;
    const Statement* statement = nullptr;      // It is null for a transition.
    StateId to = no_state;                     // The state that a transition leads to.
    bool is_exit = false;                      // It runs as its state ends or, with no state, as its creature goes.
    std::span<const Statement> earlier_steps;  // For one of a state's `steps`, those that come before it.

    template <typename Test>
    bool does(Test test) const {
        return statement != nullptr && std::ranges::any_of(statement->actions, test);
    }
};

std::vector<Site> sites_of(const Game& game, const KindSet& kinds);

// Whether an action's argument can stand for this state, message or the like.
bool can_be(const Game& game, ExprId argument, Value value);
bool leads_to(const Game& game, const Site& site, StateId state);
// Whether the rule changes its creature's state, or removes it.
bool sets_state(const Site& site);
bool finishes_the_level(const Game& game, const Site& site);
// Whether the rule removes its creature, or may stop it being solid.
bool opens_its_owner(const Game& game, const Site& site);

// Returns the kinds that an expression counts or picks from.
KindSet kinds_named_in(const Game& game, ExprId expression);
// Returns the kinds of which a condition wants fewer, or whose health it wants lower. `owner` is the rule's own kind.
KindSet kinds_to_beat_for(const Game& game, ExprId condition, KindId owner);

// Returns a text such as `"next_level" (creatures/exit.toml:1)`.
std::string quoted_rule(const Node& rule);

}  // namespace bestiary::tools
