// Mistakes that show only once every rule is known.
#pragma once

#include "language/keys/definitions.h"
#include "language/rules/scope.h"

namespace bestiary::language {

// Warns of the states that nothing leads to.
void check_states_are_reached(const BrainDef& def, const Scope& scope, Problems& problems);
// Reports messages that nobody hears, and rules for messages that nobody sends.
void check_messages(const Game& game, const Symbols& symbols, Problems& problems);

}  // namespace bestiary::language
