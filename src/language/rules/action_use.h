// Finds the input actions that a game really responds to. A creature often inherits rules that can never run, such as
// the stock player's attack in a hero who only walks, and those must not give a phone a button that does nothing.
#pragma once

#include "language/rules/scope.h"

namespace bestiary::language {

// Fills in `Controls::used` and `Controls::used_in_play`. Call it after every rule and body is compiled. `scopes` is
// indexed by KindId.
void find_used_actions(const std::vector<Scope>& scopes);

}  // namespace bestiary::language
