// Targets, sight and hearing.
#pragma once

#include "sim/state/simulation.h"

namespace bestiary::sim {

// Each creature chooses its target, looks for it, and hears what was cried in the tick before.
void sense(Simulation& sim);
bool can_see(const Simulation& sim, Slot slot, Slot other);

// The verbs of these names.
void hunt(Simulation& sim, Slot slot, CreatureId prey);
void make_noise(Simulation& sim, Slot slot, Fixed loudness);
void call_for_help(Simulation& sim, Slot slot);

}  // namespace bestiary::sim
