// Setting variables. A change to another creature waits until all have thought, so that their order does not matter.
#pragma once

#include "sim/state/simulation.h"

namespace bestiary::sim {

void assign(Simulation& sim, Slot slot, VariableId variable, Assignment how, Value value);
// At once if the holder is `self`; but never a position, which others may be reading.
void assign_or_queue(Simulation& sim, Slot self, CreatureId holder, const ActionCall& command, Value value);
// Oldest writer first.
void apply_writes(Simulation& sim);

}  // namespace bestiary::sim
