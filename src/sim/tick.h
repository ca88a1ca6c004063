// Plays one tick of a world. tick.cpp has the table of systems, in the order in which they run.
#pragma once

#include "sim/state/simulation.h"

namespace bestiary::sim {

// Makes the first level's creatures and opens the title screen, if there is one.
void start_world(Simulation& sim, const WorldDef& def);
void play_tick(Simulation& sim, const Input& input);
// Carries out the spawns, and the changes to variables and tiles, that rules have queued.
void apply_queued(Simulation& sim);

}  // namespace bestiary::sim
