// Points that rules ask for, or about.
#pragma once

#include <optional>

#include "sim/state/simulation.h"

namespace bestiary::sim {

bool is_inside(const Simulation& sim, Slot slot, const Shape& shape, Vec2 point);

// An open place: anywhere at least `margin` from the level's edges, or within the shape. The creature draws the
// numbers.
std::optional<Vec2> random_place(Simulation& sim, Slot slot, Fixed margin);
std::optional<Vec2> random_place(Simulation& sim, Slot slot, const Shape& shape);

}  // namespace bestiary::sim
