// Implements the key `at_once`, which makes enemies take turns: it limits how many creatures that share a target may be
// in states of one name. This is often called an attack token system.
#pragma once

#include "sim/state/simulation.h"

namespace bestiary::sim {

// Counts who is in each limited state. Call it before any creature chooses its next state.
void count_turns(Simulation& sim);
// Whether the state had room for this creature when `count_turns` was called.
bool has_room_in(const Simulation& sim, Slot slot, const State& state);
// Removes the changes of state for which there is no room. The creatures that have been in their present state longest
// get the free turns.
void give_out_turns(Simulation& sim, std::vector<std::vector<Deferred>>& changes_by_kind);

}  // namespace bestiary::sim
