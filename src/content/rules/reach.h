// How far rules reach: whom they read, and whom they change.
#pragma once

#include <vector>

#include "content/game.h"

namespace bestiary {

// Gives each selector its SelectorPlan, and its range if its condition bounds `distance(it)`.
void plan_selectors(std::vector<Expr>& expressions);

Apart what_runs_apart(const std::vector<Expr>& expressions, const Kind& kind);

}  // namespace bestiary
