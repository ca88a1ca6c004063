// Takes detours and waits out of a winning run, so that it is quicker to watch.
#pragma once

#include "tools/explorer/search/budget.h"

namespace bestiary::tools {

// Returns a run from the crew's start that has been played to a win, and is no longer than `win`. It takes only a small
// part of the budget, so the run is seldom the shortest there is.
Trail shorten(Crew& crew, const Trail& win, const Budget& budget, std::uint64_t seed);

}  // namespace bestiary::tools
