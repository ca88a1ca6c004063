// How far rules reach: whom they read, and whom they change.
#pragma once

#include <algorithm>
#include <vector>

#include "language/layer.h"
#include "model/game.h"

namespace bestiary::language {

// Whether `test` holds for the expression or for any expression inside it.
template <typename Test>
bool any_part(const std::vector<Expr>& table, ExprId id, const Test& test) {
    const Expr& expr = table[id];
    return id != no_expr && (test(expr) || std::any_of(expr.args.begin(), expr.args.end(),
                                                       [&](ExprId part) { return any_part(table, part, test); }));
}

// Gives each selector its SelectorPlan, and its range if its condition bounds `distance(it)`.
void plan_selectors(std::vector<Expr>& expressions);

ParallelRules find_parallel_rules(const std::vector<Expr>& expressions, const Kind& kind);

}  // namespace bestiary::language
