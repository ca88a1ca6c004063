// State machines. A creature changes state at most once a tick.
#pragma once

#include "sim/state/simulation.h"

namespace bestiary::sim {

// Puts a new creature in its first state, and runs no rule.
void begin_life(Simulation& sim, Slot slot);
// Runs a new creature's own `enter` rules, and then those of its first state.
void run_enter_rules(Simulation& sim, Slot slot);
// Calls `begin_life` and then `run_enter_rules`.
void wake(Simulation& sim, Slot slot);
// Every active creature chooses its state, then runs its `do` rules.
void think(Simulation& sim);
// For a platformer whose step has changed its footing, so that its state shows that in the same tick. One that has
// changed state in this tick already must wait.
void choose_again(Simulation& sim, Slot slot);

// These two are for between ticks. The first is a change like any other; the second leaves no state.
void force_state(Simulation& sim, Slot slot, StateId state);
void enter_first_state(Simulation& sim, Slot slot);

}  // namespace bestiary::sim
