// Leads a platformer along its route, and asks the planner for a new one when it needs it.
#pragma once

#include "sim/navigation/path_step.h"
#include "sim/state/simulation.h"

namespace bestiary::sim {

// The platformer's version of `find_path`. Only the x of the step's point counts. It starts any jump or climb itself.
PathStep find_platformer_path(Simulation& sim, Slot slot, Vec2 goal, CreatureId target);

}  // namespace bestiary::sim
