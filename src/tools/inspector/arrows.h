// A brain as a graph: every rule that can change its state.
#pragma once

#include <string>
#include <vector>

#include "model/game.h"
#include "tools/layer.h"

namespace bestiary::tools {

struct Arrow {
    StateId from = no_state;  // None for a rule of the whole creature.
    StateId to = no_state;
    std::string label;
};

std::vector<Arrow> arrows_of(const Game& game, const Kind& kind);

// The state that its last `go` asks for, or none.
StateId asked_by(const Game& game, const Statement& statement);
// Its key, such as "on.touch.players".
std::string handler_key(const Handler& handler);
std::string state_name(const Kind& kind, StateId state);

}  // namespace bestiary::tools
