// In a game with height, a hazard tile is a pit: it harms whoever stands on it, and can be jumped over.
#pragma once

#include "sim/state/simulation.h"

namespace bestiary::sim {

// Whether the creature is on the ground with its position in a pit. One with no gravity floats over pits.
bool is_in_pit(const Simulation& sim, Slot slot);
// Whether the creature would fall into a pit, and is too wary to walk into one. Its paths then lead round them.
bool avoids_pits(const Simulation& sim, Slot slot);
// Whether a step from one point to another leads into a pit that the creature is too wary to walk into.
bool shuns_step(const Simulation& sim, Slot slot, Vec2 from, Vec2 to);

// Stops each wary free body at the edge of a pit, and harms the creatures that are in one. Call it after all bodies
// have moved.
void meet_pits(Simulation& sim);

}  // namespace bestiary::sim
