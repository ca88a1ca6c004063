#pragma once

#include "language/keys/definitions.h"
#include "language/rules/scope.h"

namespace bestiary::language {

// Gives the kind a platformer body, if it is to have one. That depends on its rules, so they are compiled first.
void compile_body(const CreatureDef& def, const Node& source, Scope& scope, Problems& problems);

}  // namespace bestiary::language
