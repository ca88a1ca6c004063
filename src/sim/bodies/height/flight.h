// Moves bodies up and down in the views that look at the ground: jumps, launches, falls and landings. It works beside
// whichever kind of body moves the creature over the ground, and only for the kinds with Physics::has_height.
#pragma once

#include <optional>

#include "sim/state/height.h"

namespace bestiary::sim {

// Answers `grounded`, `rising` and `falling`. The other conditions of movement are false.
bool test_flight(const Simulation& sim, Slot slot, ExprOp condition);

// Jumps, if the creature has a jump left. It returns whether the creature is now rising as a jump would make it.
bool jump_up(Simulation& sim, Slot slot);
// Launches the creature so that it rises this many pixels above where it is.
void bounce_up(Simulation& sim, Slot slot, Fixed height);

// Returns the tallest solid creature that the creature stands on or is above.
std::optional<Slot> solid_under(const Simulation& sim, Slot slot);

// Gives a rider the height and the flight of its owner.
void share_flight(Simulation& sim, Slot owner, Slot rider);

// Moves every body that has height up or down by one tick. Call it after they have moved over the ground.
void move_flights(Simulation& sim);

}  // namespace bestiary::sim
