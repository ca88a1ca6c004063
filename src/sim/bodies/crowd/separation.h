// Bodies of one crowd keep apart: they push each other, slow down in a press, and step round whoever is in front.
#pragma once

#include <span>

#include "sim/bodies/crowd/pressure.h"
#include "sim/state/simulation.h"

namespace bestiary::sim {

// From the positions before any body moves, so that the order in which they move does not matter.
void measure_pressures(Simulation& sim);

// For at most a chunk of one kind, whose positions and walks are in `strides`. It fills in the rest.
void jostle(const Simulation& sim, const Kind& kind, std::span<const Slot> slots, Strides& strides);

}  // namespace bestiary::sim
