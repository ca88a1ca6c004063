// Runs the stack of open screens, their menus, and the HUD's buttons.
#pragma once

#include "sim/state/simulation.h"

namespace bestiary::sim {

// Gives the input to the topmost screen and to the HUD's buttons, and returns what is left for the creatures.
Input run_interface(Simulation& sim, const Input& input);
bool is_paused(const Simulation& sim);

// Opens and closes the screens that rules have asked for.
void change_screens(Simulation& sim);
// Closes every screen without running its `exit` rules.
void close_all_screens(Simulation& sim);
// Opens the prompt for a new key, and raises the event `rebind`. Only the host learns which key is then pressed.
// `player` counts from 1.
void ask_for_binding(Simulation& sim, Value action, Value player);

}  // namespace bestiary::sim
