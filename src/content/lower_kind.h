// Fills in the parts of a Kind that need no rules: its looks, body and states.
#pragma once

#include "content/definitions.h"
#include "content/rules/scope.h"

namespace bestiary {

void lower_figure(const CreatureDef& def, Scope& scope, Problems& problems);
// After lower_figure, for a creature.
void lower_states(const BrainDef& def, Scope& scope, Problems& problems);

}  // namespace bestiary
