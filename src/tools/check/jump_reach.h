// Where a platformer can get to, for `check`. reachable.cpp works it out.
#pragma once

#include <optional>
#include <vector>

#include "sim/state/simulation.h"
#include "tools/layer.h"

namespace bestiary::tools {

// By cell of the level: whether the body can reach into it by walking, climbing and jumping from where it is now.
// Gives nothing if the level is too big to tell, or if rules can change how the body jumps.
std::optional<std::vector<bool>> cells_within_jumps(const Simulation& sim, Slot platformer);

}  // namespace bestiary::tools
