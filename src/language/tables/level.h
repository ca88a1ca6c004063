// The first values that a level gives to the creatures that it places.
#pragma once

#include "language/keys/definitions.h"
#include "language/rules/scope.h"

namespace bestiary::language {

// Fills in a level's background, first-person look and music from its `own` keys, or else from game.toml's (`usual`).
void compile_level(std::size_t index, const SettingDef& own, const SettingDef& usual, const Scope& director,
                   Problems& problems);

// Before any rule compiles, so that rules can speak of the names among them. `scopes` is by KindId.
std::vector<PlacedInitialValue> lower_first_values(const Level& level, std::vector<Scope>& scopes, Problems& problems);
// After the rules have compiled.
void check_routes_are_walked(const Level& level, const Game& game, Problems& problems);

}  // namespace bestiary::language
