// The transition that hides a change of level. The change waits while the old level goes dark, and the world stands
// still meanwhile. So a transition changes when things happen, but never what happens.
#pragma once

#include "sim/state/simulation.h"

namespace bestiary::sim {

inline bool is_held_by_transition(const Simulation& sim) {
    return sim.globals.transition.stage != ScreenTransition::Stage::none;
}

// Starts a transition if a change of level has been requested. Returns whether the end of this tick, in which the level
// changes, has to wait for a later tick.
bool waits_for_transition(Simulation& sim);
// Starts the half of the transition that shows the new level. `has_changed` is false if the change was called off.
void reveal_level(Simulation& sim, bool has_changed);

}  // namespace bestiary::sim
