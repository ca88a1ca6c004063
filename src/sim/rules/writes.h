// Assigns to variables. A write to another creature is queued until all rules have run, so that no rule of that tick
// sees it, whatever the order in which creatures run. A creature's write to its own variable takes effect at once.
#pragma once

#include "sim/state/simulation.h"

namespace bestiary::sim {

// Returns the result of an assignment such as `old += value`, for a number.
Value combined(Value old, Assignment how, Value value);
// Does that for a point. `value` is a point to add or subtract, or a number to multiply or divide by.
Value combined_point(Value old, Assignment how, Value value);

// Assigns at once if `holder` is `self`, and otherwise queues the write. A position is always queued, because others
// may be reading it. `row` is 0, unless the variable has a value for each row of a table.
void assign_or_queue(Simulation& sim, Slot self, CreatureId holder, const ActionCall& call, std::size_t row,
                     Value value);
// Applies the queued writes, in the order of the writers' Simulation::seniority, lowest first.
void apply_writes(Simulation& sim);

}  // namespace bestiary::sim
