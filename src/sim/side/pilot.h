// A platformer's side of navigation.
#pragma once

#include "sim/navigation/ways.h"

namespace bestiary {

// Like `find_way`, but only the x of a leg counts. It starts any leap or climb itself.
Leg find_footway(Simulation& sim, Slot slot, Vec2 goal, CreatureId target);

// The ladder or floor that is meant by a point.
LedgeGoal ledge_goal(const Ground& ground, const LedgeMap& map, Vec2 at);

// For those that a level starts with, so that the wait comes before play.
void prepare_footways(Simulation& sim);

}  // namespace bestiary
