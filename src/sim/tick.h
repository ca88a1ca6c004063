// The order in which the systems run.
#pragma once

#include "sim/simulation.h"

namespace bestiary {

void start_world(Simulation& sim, const WorldDef& def);
void play_tick(Simulation& sim, const Input& input);

}  // namespace bestiary
