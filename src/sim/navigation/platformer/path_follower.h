// Leads a platformer along its navigation graph, and searches for a jump where the graph does not help.
#pragma once

#include "sim/navigation/pathfinding.h"
#include "sim/navigation/platformer/nav_graph_cache.h"

namespace bestiary::sim {

// The platformer's version of `find_path`. Only the x of the step's point counts. It starts any jump or climb itself.
PathStep find_platformer_path(Simulation& sim, Slot slot, Vec2 goal, CreatureId target);

// Returns the node of the ladder or floor that a point stands for.
NavGoal nav_goal(const CollisionMap& ground, const NavGraph& graph, Vec2 at);

// Builds the graphs for a level's first creatures, so that the wait comes before play and not during it.
void prepare_platformer_paths(Simulation& sim);

}  // namespace bestiary::sim
