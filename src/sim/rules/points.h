// Implements the rule words about points in the level: `inside`, `random_point` and `random_in`.
#pragma once

#include <optional>

#include "sim/state/simulation.h"

namespace bestiary::sim {

// Whether the point is in one of the creature's shapes, as that now lies.
bool is_inside(const Simulation& sim, Slot slot, const Shape& shape, Vec2 point);

// These return a point that is in no wall or solid creature, or nothing if 64 tries find none. The first keeps `margin`
// pixels from the level's edges, and the second stays inside a shape. Both use the random numbers of `drawer`.
std::optional<Vec2> random_open_point(Simulation& sim, Slot drawer, Fixed margin);
std::optional<Vec2> random_open_point(Simulation& sim, Slot drawer, Slot slot, const Shape& shape);

}  // namespace bestiary::sim
