// Creatures coming and going. The columns change size only here, never while rules run.
#pragma once

#include "sim/simulation.h"

namespace bestiary {

// Gives no creature past the limit.
CreatureId give_birth(Simulation& sim, const Birth& birth);
void rebuild_roster(Simulation& sim);

void queue_birth(Simulation& sim, const Birth& birth);
// Births that these newborns ask for wait a tick, so a chain of them cannot hang one.
void deliver_births(Simulation& sim);
void remove_leavers(Simulation& sim);

}  // namespace bestiary
