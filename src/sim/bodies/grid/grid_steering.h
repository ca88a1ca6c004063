// The verbs that walk, for grid bodies. Each chooses the step that is to follow the one being taken.
#pragma once

#include <optional>

#include "sim/state/simulation.h"

namespace bestiary::sim::on_grid {

// `pointing` is from -1 to 1 along each axis of the ground.
void steer(Simulation& sim, Slot slot, Vec2 pointing);
void move(Simulation& sim, Slot slot, Angle direction);
// Towards the tile of `goal`, where `target` stands if it is a creature that is sought.
void walk_to(Simulation& sim, Slot slot, Vec2 goal, CreatureId target);
// False if no step leads further away.
bool walk_away(Simulation& sim, Slot slot, Vec2 from);
void wander(Simulation& sim, Slot slot, std::optional<Fixed> range);
void avoid(Simulation& sim, Slot slot, GroupId group);

}  // namespace bestiary::sim::on_grid
