// Measures how much a level punishes a player who knows the way but is only human.
#pragma once

#include <bestiary/tools/explore.h>

#include "tools/explorer/search/budget.h"

namespace bestiary::tools {

// Each member of the crew repeats the winning run with late and missed presses. A run that is out of step soon has
// nothing in common with the plan, so each two seconds start from where the winning run was, and only the lost health
// carries over. It returns the figures for each level that the run is in, or none if the budget runs out first.
std::map<int, Difficulty> measure_difficulty(Crew& crew, const Trail& win, const Budget& budget, std::uint64_t seed);

}  // namespace bestiary::tools
