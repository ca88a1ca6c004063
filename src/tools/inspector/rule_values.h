// Evaluates the parts of a rule for one creature without changing the world, and formats the values as text. The
// inspector shows these beside each rule, and a failed scenario prints them.
#pragma once

#include <optional>
#include <string>

#include "sim/state/simulation.h"
#include "sim/state/variable_views.h"
#include "tools/layer.h"

namespace bestiary::tools {

std::string value_text(const Simulation& sim, Type type, Value value);

// Whether evaluating the expression would consume a random number, and so change the world.
bool draws_random(const Game& game, ExprId expression);
// Evaluates a condition for the creature in `slot`. Returns nothing if the result is random.
std::optional<bool> holds_now(const Simulation& sim, ExprId condition, Slot slot);

// Returns the values in a rule's condition, such as "distance = 31.5, sees = true". It is empty if the rule has no
// condition.
std::string rule_values(const Simulation& sim, const Node& rule, Slot slot);
// Returns the values in an expression that is not part of a rule, in the same form as `rule_values`.
std::string expression_values(const Simulation& sim, const Node& expression, Slot slot);

}  // namespace bestiary::tools
