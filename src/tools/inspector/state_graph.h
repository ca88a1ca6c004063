// Draws a creature's state machine in the inspector: its states in a ring, with an arrow for each transition.
#pragma once

#include "model/game.h"
#include "tools/layer.h"

namespace bestiary::tools {

struct StateGraphDef {
    StateId live = no_state;       // The state that the creature is in.
    StateId came_from = no_state;  // The previous state. The arrow from it is highlighted.
    StateId chosen = no_state;     // The state that the user has clicked, which is outlined.
};

// Adds the graph to the current ImGui window. Returns the state that was clicked, or `no_state`.
StateId show_state_graph(const Game& game, const Kind& kind, const StateGraphDef& def);

}  // namespace bestiary::tools
