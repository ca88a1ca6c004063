// Implements the selectors `first`, `count`, `sum`, `pick` and `all` over the rows of a table.
#pragma once

#include <array>

#include "sim/rules/rules.h"

namespace bestiary::sim {

// The rows that pass a selector's condition, in the table's order. It lives on the stack, and only `count` of its
// entries are initialised.
struct SelectedRows {
    SelectedRows(Simulation& sim, const Expr& selector, const Lane& lane);

    std::size_t count = 0;
    std::array<std::uint16_t, limits::rows> indexes;
    std::array<Value, limits::rows> amounts;  // Each row's weight, or its term of a sum.
};

// Computes a selector other than `all` for one creature.
Value select_row(Simulation& sim, const Expr& selector, const Lane& lane);

}  // namespace bestiary::sim
