// Explores one level, or one world of rooms, from beginning to end: it searches for a win, for all the places that can
// be reached and for traps, and measures the difficulty.
#pragma once

#include <bestiary/tools/explore.h>

#include "tools/explorer/causes.h"
#include "tools/explorer/search/budget.h"

namespace bestiary::tools {

// The results, with a trail in place of each recording.
struct LevelSurvey {
    std::vector<ExploredLevel> levels;
    Trail run;
    std::vector<std::pair<Finding, Trail>> findings;
};

LevelSurvey survey_level(Crew& crew, const Budget& budget, std::uint64_t seed, std::size_t max_bytes);
// Returns an entry for each of the crew's levels, with what the search has done there. `ticks` is the length of its
// run.
std::vector<ExploredLevel> explored_levels(const Crew& crew, const LevelSearch& search, std::int64_t ticks);
// Returns the finding for a search that has no win.
Finding finding_of_unfinished(Crew& crew, const LevelSearch& search, const Cause& cause);
Finding finding_of(const Fault& fault, const Mission& mission);

}  // namespace bestiary::tools
