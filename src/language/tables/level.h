// Compiles a level's look and music, and the initial values that its map gives to the creatures placed in it.
#pragma once

#include "language/keys/definitions.h"
#include "language/rules/scope.h"

namespace bestiary::language {

// Fills in a level's background, first-person look and music from its `own` keys, or else from game.toml's (`usual`).
void compile_level(std::size_t index, const EnvironmentDef& own, const EnvironmentDef& usual, const Scope& director,
                   Problems& problems);

// Converts the initial values that a map gives to its creatures. Call it before any rule is compiled, so that rules can
// use the names among those values. `scopes` is indexed by KindId.
std::vector<PlacedInitialValue> compile_placed_values(const Level& level, std::vector<Scope>& scopes,
                                                      Problems& problems);
// Warns about a creature that has a route but never patrols. Call it after the rules are compiled.
void check_routes_are_walked(const Level& level, const Game& game, Problems& problems);

}  // namespace bestiary::language
