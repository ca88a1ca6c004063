// Runs a conversation, which is a path through the blocks of model/dialogue/dialogue.h.
#pragma once

#include "sim/state/simulation.h"

namespace bestiary::sim {

// Tells whether a conversation is running, or has been asked for.
bool is_talking(const Simulation& sim);

// Runs the conversation until it has to wait. Call it once in each tick, after screens have opened and closed. Returns
// true if rules ran, which may have asked for a screen or a level.
bool run_conversation(Simulation& sim);

}  // namespace bestiary::sim
