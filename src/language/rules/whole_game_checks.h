// Checks that need all of a game's rules to be compiled first: unreachable states, and messages without a sender or a
// receiver.
#pragma once

#include "language/keys/definitions.h"
#include "language/rules/scope.h"

namespace bestiary::language {

// Returns the states that `changes` can lead to from `start`, or from `no_state`, which stands for the rules outside
// any state. The result includes those two.
std::set<StateId> reachable_states(const StateChanges& changes, StateId start);
// Warns about each state in the kind's own file that cannot be reached, and about an unreachable stock `die` state when
// the kind has an `any` list. It checks nothing in a game with C++ actions, since those can request any state.
void check_states_are_reached(const BehaviorDef& def, const Scope& scope, Problems& problems);
// Reports each message that is sent but that no receiver handles, or that is handled but never sent. Stock rules, which
// come with the engine, are exempt.
void check_messages(const Game& game, const Symbols& symbols, Problems& problems);

}  // namespace bestiary::language
