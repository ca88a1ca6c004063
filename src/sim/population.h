// Creatures coming and going. The columns change size only here, never while rules run.
#pragma once

#include "sim/simulation.h"

namespace bestiary {

// Gives no creature past the limit.
CreatureId give_birth(Simulation& sim, const Birth& birth);
// Makes the creatures of those of the level's placements that are `wanted`. All are there before any rule runs, so the
// order of the map's file does not matter. It returns the creature of each placement, old or new, or none.
std::vector<CreatureId> place_creatures(Simulation& sim, const std::vector<bool>& wanted);
// It does not wake it.
void add_director(Simulation& sim, KindId kind);
// After the state was replaced.
void rebuild_roster(Simulation& sim);

// For Simulation::births.
bool has_room_for_birth(const Simulation& sim);
Birth birth_from(const Simulation& sim, Slot parent, KindId kind, Vec2 at, Angle heading);
// Births that these newborns ask for wait a tick, so a chain of them cannot hang one.
void deliver_births(Simulation& sim);
void remove_leavers(Simulation& sim);

}  // namespace bestiary
