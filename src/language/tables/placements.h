// The first values that a level gives to the creatures that it places.
#pragma once

#include "language/rules/scope.h"

namespace bestiary::language {

// Before any rule compiles, so that rules can speak of the names among them. `scopes` is by KindId.
std::vector<PlacedInitialValue> lower_first_values(const Level& level, std::vector<Scope>& scopes, Problems& problems);
// After the rules have compiled.
void check_routes_are_walked(const Level& level, const Game& game, Problems& problems);

}  // namespace bestiary::language
