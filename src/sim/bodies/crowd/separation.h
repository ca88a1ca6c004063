// Crowd separation: bodies of one crowd push each other apart, slow down in a crush, and step round whoever is in
// front.
#pragma once

#include <span>

#include "sim/bodies/crowd/pressure.h"
#include "sim/state/simulation.h"

namespace bestiary::sim {

// Computes how each body is pushed. It uses the positions before any body moves, so the order of their moves does not
// matter.
void measure_pressures(Simulation& sim);

// Applies the pushes to at most a chunk of one kind. The caller puts their positions and walks in `steps`, and this
// fills in the rest.
void separate_crowd(const Simulation& sim, const Kind& kind, std::span<const Slot> slots, CrowdSteps& steps);

}  // namespace bestiary::sim
