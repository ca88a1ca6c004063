// Crowd separation: bodies of one crowd push each other apart, slow down in a crush, and step round whoever is in
// front. Where that would leave two of them stuck, one gets the right of way.
#pragma once

#include <span>

#include "sim/bodies/crowd/pressure.h"
#include "sim/state/simulation.h"

namespace bestiary::sim {

// Computes how each body is pushed. It uses the positions before any body moves, so the order of their moves does not
// matter.
void measure_pressures(Simulation& sim);

// Breaks deadlocks in a crowd. Bodies that push each other apart can hold each other still for ever, as two do in a
// doorway. So a body that is stalled, and has nobody ahead to wait for, gets the right of way and ignores its crowd
// until it is clear.
//
// Sets Flag::stalled and Flag::has_right_of_way. Call it after `measure_pressures`, and before any body moves.
void settle_right_of_way(Simulation& sim);

// Applies the pushes to at most a chunk of one kind. The caller puts their positions and walks in `steps`, and this
// fills in the rest.
void separate_crowd(const Simulation& sim, const Kind& kind, std::span<const Slot> slots, CrowdSteps& steps);

}  // namespace bestiary::sim
