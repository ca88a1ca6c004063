// A brain's states in a ring, with an arrow for each way between them.
#pragma once

#include "model/game.h"
#include "tools/layer.h"

namespace bestiary::tools {

struct StateGraphDef {
    StateId live = no_state;
    StateId came_from = no_state;
    StateId chosen = no_state;
};

// Gives the state that was clicked, or none.
StateId show_state_graph(const Game& game, const Kind& kind, const StateGraphDef& def);

}  // namespace bestiary::tools
