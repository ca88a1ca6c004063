// Lists the edges of a creature's state machine: one for each rule that can change its state. The inspector's state
// graph and `inspect --graph` both draw these.
#pragma once

#include <string>
#include <vector>

#include "model/game.h"
#include "tools/layer.h"

namespace bestiary::tools {

struct StateEdge {
    StateId from = no_state;  // `no_state` for a rule that applies in every state.
    StateId to = no_state;
    std::string label;  // The condition, after the rule's key if it is not a transition. It may be empty.
};

std::vector<StateEdge> state_edges(const Game& game, const Kind& kind);

// Returns each state that the statement's `go` actions can lead to.
std::vector<StateId> go_targets(const Game& game, const Statement& statement);
// Returns the handler's full key in the creature's file, such as "on.touch.players".
std::string handler_key(const Handler& handler);
// Returns a state's name. `gone_state` is called "gone", and `no_state` is called "any".
std::string state_name(const Kind& kind, StateId state);

}  // namespace bestiary::tools
