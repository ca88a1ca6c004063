// Creatures coming and going. The columns change size only here, never while rules run.
#pragma once

#include "sim/state/simulation.h"

namespace bestiary::sim {

// Gives no creature past the limit.
CreatureId spawn_now(Simulation& sim, const QueuedSpawn& birth);
// Makes the creatures of those of the level's placements that are `wanted`. All are there before any rule runs, so the
// order of the map's file does not matter. It returns the creature of each placement, old or new, or none.
std::vector<CreatureId> place_creatures(Simulation& sim, const std::vector<bool>& wanted);
// It does not wake it.
void add_director(Simulation& sim, KindId kind);
// After the state was replaced.
void rebuild_roster(Simulation& sim);

// For Simulation::queued_spawns.
bool has_room_to_spawn(const Simulation& sim);
QueuedSpawn spawn_by(const Simulation& sim, Slot parent, KindId kind, Vec2 at, Angle heading);
// Births that these newborns ask for wait a tick, so a chain of them cannot hang one.
void apply_spawns(Simulation& sim);
// The creature stays, with Flag::leaving, until `remove_leavers` at the end of the tick.
void mark_for_removal(Simulation& sim, Slot slot);
void remove_leavers(Simulation& sim);

}  // namespace bestiary::sim
