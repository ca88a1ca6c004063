// Generates a level's rooms as it begins, and lets rules stamp maps into it. The state lists only which rooms lie
// where.
#pragma once

#include "sim/state/simulation.h"

namespace bestiary::sim {

// Call it as a level ends. A retry keeps the generated rooms, so that the level is the same again.
void clear_rooms(Simulation& sim, bool is_retry);
// Lays out a generated level that has no rooms yet. The level's director must exist, because `count` can be a rule.
void generate_rooms(Simulation& sim);

// Implements `stamp`. The change waits for `apply_stamps`, so that all rules of one tick see the same tiles.
void queue_stamp(Simulation& sim, std::uint32_t room, Value point);
void apply_stamps(Simulation& sim);

// Returns the rooms that were generated, which come before the stamps in WorldState::placed_rooms.
std::span<const PlacedRoom> generated_rooms(const Simulation& sim);
// Brings Simulation::composed up to date. Call it after the state has been replaced, as by loading a snapshot. It costs
// little if the rooms are the same as before.
void compose_rooms(Simulation& sim);

}  // namespace bestiary::sim
