// Chooses each creature's target, and works out what it sees and hears.
#pragma once

#include "sim/state/simulation.h"

namespace bestiary::sim {

// Lets each creature choose its target, look for it, and hear the noises of the previous tick.
void sense(Simulation& sim);
// Whether the other creature is within the range and the field of view, with a clear line of sight.
bool can_see(const Simulation& sim, Slot slot, Slot other);

// These implement the actions `hunt`, `noise` and `call_for_help`.
void hunt(Simulation& sim, Slot slot, CreatureId prey);
void make_noise(Simulation& sim, Slot slot, Fixed loudness);
void call_for_help(Simulation& sim, Slot slot);

}  // namespace bestiary::sim
