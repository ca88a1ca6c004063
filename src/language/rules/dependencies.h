// Analyses which creatures a rule reads and changes. The results tell the simulation which selectors it can speed up,
// and which rules it can run in parallel.
#pragma once

#include <algorithm>
#include <vector>

#include "language/layer.h"
#include "model/game.h"

namespace bestiary::language {

// Tells whether `test` is true for the expression, or for any expression inside it.
template <typename Test>
bool any_part(const std::vector<Expr>& table, ExprId id, const Test& test) {
    const Expr& expr = table[id];
    return id != no_expr && (test(expr) || std::any_of(expr.args.begin(), expr.args.end(),
                                                       [&](ExprId part) { return any_part(table, part, test); }));
}

// Returns each state, screen, message or the like that an action's argument can stand for. That is one value, unless
// a variable or a conditional value gives the name. A state that has been taken away is left out.
std::vector<Value> possible_values(const Game& game, ExprId argument);

// Makes a SelectorPlan for each selector over creatures, such as `nearest`, and lists the indexes that they need.
void plan_selectors(Game& game);

// Works out which of a kind's rules can run for many creatures at once without changing the result.
ParallelRules find_parallel_rules(const std::vector<Expr>& expressions, const Kind& kind);

}  // namespace bestiary::language
