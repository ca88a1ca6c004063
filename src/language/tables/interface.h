// From the definitions of the HUD, screens, particles and sounds to their tables. Their rules are the game's.
#pragma once

#include "language/keys/definitions.h"
#include "language/rules/scope.h"

namespace bestiary::language {

// Their names, which any rule may need.
void declare_interface(const InterfaceDef& def, Scope& director, Problems& problems);
void compile_interface(const InterfaceDef& def, Scope& director, Problems& problems);
Element lower_element(const ElementDef& def, Anchor usual, Scope& scope, Problems& problems);

}  // namespace bestiary::language
