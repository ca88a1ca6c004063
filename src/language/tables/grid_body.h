#pragma once

#include "language/keys/definitions.h"
#include "language/rules/scope.h"

namespace bestiary::language {

// Gives the kind a grid body, if it asks for one or the game does. Its rules must be compiled.
void lower_grid_body(const CreatureDef& def, const Node& source, Scope& scope, Problems& problems);

}  // namespace bestiary::language
