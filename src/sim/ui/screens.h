// The stack of open screens, their menus, and the HUD's buttons.
#pragma once

#include "sim/state/simulation.h"

namespace bestiary::sim {

// Gives the topmost screen its turn at the input, and returns what is left for the creatures.
Input work_interface(Simulation& sim, const Input& input);
bool is_paused(const Simulation& sim);

// Opens and closes what the rules have asked for.
void change_screens(Simulation& sim);
// Without running their `exit`.
void close_all_screens(Simulation& sim);

}  // namespace bestiary::sim
