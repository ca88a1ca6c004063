// What the words of a rule come to, for one creature at this moment.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "sim/state/simulation.h"
#include "sim/state/variable_views.h"
#include "tools/layer.h"

namespace bestiary::tools {

std::string value_text(const Simulation& sim, Type type, Value value);

// Whether asking would use up a random number, and so change the world.
bool draws_random(const Game& game, ExprId expression);
// Nothing if that is a matter of chance.
std::optional<bool> holds_now(const Simulation& sim, ExprId condition, Slot slot);

// Such as "distance = 31.5, sees = true": of a rule's condition, or of the whole of an expression.
std::string rule_readings(const Simulation& sim, const Node& rule, Slot slot);
std::string expression_readings(const Simulation& sim, const Node& expression, Slot slot);

}  // namespace bestiary::tools
