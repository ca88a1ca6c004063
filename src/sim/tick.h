// The order in which the systems run.
#pragma once

#include "sim/state/simulation.h"

namespace bestiary::sim {

void start_world(Simulation& sim, const WorldDef& def);
void play_tick(Simulation& sim, const Input& input);
// The births and the changes to variables and tiles that rules have asked for.
void apply_queued(Simulation& sim);

}  // namespace bestiary::sim
