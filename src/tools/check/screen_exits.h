// Finds the screens that a player can get into and not out of.
#pragma once

#include "tools/check/trial.h"

namespace bestiary::tools {

// The trial may be of any level.
void check_screens_have_exits(Trial& trial, const RuleIndex& rules, Problems& problems);

}  // namespace bestiary::tools
