// Runs the creatures' state machines. A creature changes state at most once in a tick.
#pragma once

#include "sim/state/simulation.h"

namespace bestiary::sim {

// Puts a new creature in its start state, and runs no rule.
void begin_start_state(Simulation& sim, Slot slot);
// Runs a new creature's own `enter` rules, and then those of its start state.
void run_enter_rules(Simulation& sim, Slot slot);
// Calls `begin_start_state` and then `run_enter_rules`.
void start_creature(Simulation& sim, Slot slot);
// Lets every creature that is not frozen by hit-stop choose its state, and then run its `steps` and its `do` rules.
void run_state_machines(Simulation& sim);
// Lets a platformer choose its state again after its step, so that it is in its jump state in the tick that it leaves
// the ground. It does nothing if the creature has already changed state in this tick, or if its kind uses `at_once`.
void choose_again(Simulation& sim, Slot slot);

// Changes a creature's state between ticks, with the usual `exit` and `enter` rules.
void force_state(Simulation& sim, Slot slot, StateId state);
// Puts a creature in its start state between ticks, without running the `exit` rules of the state that it was in.
void enter_first_state(Simulation& sim, Slot slot);

}  // namespace bestiary::sim
