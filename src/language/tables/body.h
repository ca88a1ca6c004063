// Chooses the type of a creature's body, and compiles the keys of a platformer body or a grid body.
#pragma once

#include "language/keys/definitions.h"
#include "language/rules/scope.h"

namespace bestiary::language {

// The default type depends on whether the kind's rules make it walk, so call this after they are compiled. `source` is
// the creature's tree, which errors point into.
void compile_body(const CreatureDef& def, const Node& source, Scope& scope, Problems& problems);

}  // namespace bestiary::language
