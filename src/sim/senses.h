#pragma once

#include "sim/simulation.h"

namespace bestiary {

// Each creature chooses its target and looks for it.
void sense(Simulation& sim);

}  // namespace bestiary
