// Checks that need all of a game's rules to be compiled first: unreachable states, and messages without a sender or a
// receiver.
#pragma once

#include "language/keys/definitions.h"
#include "language/rules/scope.h"

namespace bestiary::language {

// Returns the states that `changes` can lead to from `start`, and `no_state`.
std::set<StateId> reachable_states(const StateChanges& changes, StateId start);
// Warns about each state that no transition leads to.
void check_states_are_reached(const BehaviorDef& def, const Scope& scope, Problems& problems);
// Reports each message that is sent but never handled, or handled but never sent.
void check_messages(const Game& game, const Symbols& symbols, Problems& problems);

}  // namespace bestiary::language
