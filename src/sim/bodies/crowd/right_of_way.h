// Breaks deadlocks in a crowd. Bodies that push each other apart can hold each other still for ever, as two do in a
// doorway. So a body that is stalled, and has nobody ahead to wait for, gets the right of way and ignores its crowd
// until it is clear.
#pragma once

#include "sim/state/simulation.h"

namespace bestiary::sim {

// Sets Flag::stalled and Flag::has_right_of_way. Call it after `measure_pressures`, and before any body moves.
void settle_right_of_way(Simulation& sim);

}  // namespace bestiary::sim
