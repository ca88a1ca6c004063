// The key `at_once`: how many creatures with one target may be in a state of one name.
#pragma once

#include "sim/state/simulation.h"

namespace bestiary::sim {

// Before any creature chooses.
void count_turns(Simulation& sim);
// Whether there was room for it in this state then.
bool has_room_in(const Simulation& sim, Slot slot, const State& state);
// Takes out the changes into a state that has no room. Whoever has been in its state longest goes first.
void share_out_turns(Simulation& sim, std::vector<std::vector<Note>>& changes_by_kind);

}  // namespace bestiary::sim
