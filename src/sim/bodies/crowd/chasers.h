// The action `chase`, for a crowd of bodies that walk freely. Each does as it would alone, with less work.
#pragma once

#include "sim/rules/rules.h"

namespace bestiary::sim {

// The batch must be of one kind, and not empty.
void chase_together(Simulation& sim, const Batch& batch);

}  // namespace bestiary::sim
