// Sends the message `wall` to the creatures that have run into something. Only kinds that handle it pay for the tests.
#pragma once

#include "sim/state/simulation.h"

namespace bestiary::sim {

// Call this before the bodies move, because moving uses up the velocities that they ask for.
void note_intended_moves(Simulation& sim);
// Call this after the bodies have moved.
void announce_walls(Simulation& sim);

}  // namespace bestiary::sim
