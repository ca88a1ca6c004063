// Counts down the variables that the key `timers` declares.
#pragma once

#include "sim/state/simulation.h"

namespace bestiary::sim {

// Returns what is left of some seconds after this tick, which is never less than 0.
Value seconds_after_tick(const Simulation& sim, Value seconds);

// Counts each running timer down by a tick, and sends the message of each that reaches 0. Hit-stop holds a creature's
// timers still.
void run_timers(Simulation& sim);

}  // namespace bestiary::sim
