// Explores one level from beginning to end: it searches for a win, for all the places that can be reached and for
// traps, and measures the difficulty.
#pragma once

#include <bestiary/tools/explore.h>

#include "tools/explorer/search/budget.h"

namespace bestiary::tools {

// The results, with a trail in place of each recording.
struct LevelSurvey {
    ExploredLevel level;
    Trail run;
    std::vector<std::pair<Finding, Trail>> findings;
};

LevelSurvey survey_level(Crew& crew, const Budget& budget, std::uint64_t seed, std::size_t max_bytes);
// Returns a finding for a fault.
Finding finding_of(const Fault& fault, const Mission& mission);

}  // namespace bestiary::tools
