// Runs a state's `steps`: rules that run once, in order, with pauses between them.
#pragma once

#include "sim/state/simulation.h"

namespace bestiary::sim {

// A place in a state's steps. It is stored in one of the creature's variables.
struct StepPosition {
    std::uint32_t statement = 0;
    std::uint32_t action = 0;  // Counted from 1. It is 0 before the statement has begun.

    static StepPosition from(Value value) {
        return {static_cast<std::uint32_t>(value >> 32), static_cast<std::uint32_t>(value)};
    }
    Value value() const { return Value{statement} << 32 | action; }
};

// Makes the creature's steps start from the first.
void rewind_steps(Simulation& sim, Slot slot);
// Runs the creature's steps until they pause or end.
void run_steps(Simulation& sim, Slot slot);
// Runs other steps, whose progress is in three variables from `position` on. Returns whether they have ended.
bool run_steps(Simulation& sim, Slot slot, const Statements& rules, VariableId position);

}  // namespace bestiary::sim
