// Keeps the list of the creatures that platformer pathfinding counts as part of the level: doors and blocks that stand
// still, lifts, and springs.
#pragma once

#include "sim/state/simulation.h"

namespace bestiary::sim {

// Brings LedgeState::fixtures up to date, and has the navigation graph forget what it knew near any that changed.
void update_fixtures(Simulation& sim);
// Call it when tiles in these areas have changed. The graph forgets what it knew near them, and the tracks that they
// touch.
void note_changed_tiles(Simulation& sim, std::span<const Box> areas);

// Returns null unless the creature is a lift that the graph knows.
const Fixture* lift_fixture(const Simulation& sim, CreatureId id);

}  // namespace bestiary::sim
