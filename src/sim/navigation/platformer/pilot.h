// A platformer's side of navigation.
#pragma once

#include "sim/navigation/pathfinding.h"
#include "sim/navigation/platformer/ledges.h"

namespace bestiary::sim {

// Like `find_path`, but only the x of a leg counts. It starts any leap or climb itself.
PathStep find_platformer_path(Simulation& sim, Slot slot, Vec2 goal, CreatureId target);

// The ladder or floor that is meant by a point.
LedgeGoal ledge_goal(const CollisionMap& ground, const LedgeMap& map, Vec2 at);

// For those that a level starts with, so that the wait comes before play.
void prepare_platformer_paths(Simulation& sim);

}  // namespace bestiary::sim
