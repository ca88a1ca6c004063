// Evaluates the parts of a rule for one creature without changing the world, and formats the values as text. The
// inspector shows these beside each rule, and a failed scenario prints them.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "sim/state/simulation.h"
#include "sim/state/variable_views.h"
#include "tools/layer.h"

namespace bestiary::tools {

std::string value_text(const Simulation& sim, Type type, Value value);

// Whether evaluating the expression would consume a random number, and so change the world.
bool draws_random(const Game& game, ExprId expression);
// Whether the expression uses the `it` of a selector that is outside it, and so has no value alone.
bool depends_on_it(const Game& game, ExprId expression);
// Evaluates a condition for the creature in `slot`. Returns nothing if the result is random.
std::optional<bool> holds_now(const Simulation& sim, ExprId condition, Slot slot);

// Returns the values in a rule's condition, such as "distance = 31.5, sees = true". That includes the condition of a
// `wait_until`, and a variable that chooses a transition's state. A named rule is followed by the values that it read,
// as in "healthy = false (health = 1, max_health = 4)".
std::string rule_values(const Simulation& sim, const Node& rule, Slot slot);
// Returns the values in an expression that is not part of a rule, in the same form as `rule_values`.
std::string expression_values(const Simulation& sim, const Node& expression, Slot slot);

// One of the conditions that `and` joins in a rule's `if`.
struct ConditionPart {
    std::string text;
    ExprId id = no_expr;
};
std::vector<ConditionPart> condition_parts(const Game& game, const Node& rule, ExprId condition);

// Returns the entry of `define` for each named rule that a rule uses, directly or through another.
std::vector<const Node*> named_rules_in(const Simulation& sim, const Node& rule, Slot slot);
// Returns a row's cells, such as "price = 5, text = Potion".
std::string cells_text(const Simulation& sim, const Table& table, Value row);

}  // namespace bestiary::tools
