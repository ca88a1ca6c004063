// Slow motion. The world is played in only some of the ticks, each time by one whole ordinary tick, so no creature can
// tell. Screens run in every tick, and drawing fills in the moments between.
#pragma once

#include <optional>

#include "sim/state/simulation.h"

namespace bestiary::sim {

// A `length` of 0 means no limit.
void set_slow_motion(Simulation& sim, Number speed, Time length);
// Returns the input with which the world should be played in this tick. If the world is not due, it returns nothing,
// and stores the input for later.
std::optional<Input> input_if_due(Simulation& sim, const Input& input);
// Stores only a press of pause for later, and drops the rest of the input.
void keep_pause(Simulation& sim, const Input& input);

}  // namespace bestiary::sim
