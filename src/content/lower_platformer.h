#pragma once

#include "content/definitions.h"
#include "content/rules/scope.h"

namespace bestiary {

// Gives the kind a platformer body, if it is to have one. That depends on its rules, so they are compiled first.
void lower_platformer(const CreatureDef& def, const Node& source, Scope& scope, Problems& problems);

}  // namespace bestiary
