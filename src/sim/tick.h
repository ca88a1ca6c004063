// The order in which the systems run.
#pragma once

#include "sim/simulation.h"

namespace bestiary {

void begin_level(Simulation& sim);
void play_tick(Simulation& sim, const Input& input);

}  // namespace bestiary
