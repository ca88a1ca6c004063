// Compiles the input bindings of game.toml, and the on-screen controls for touch screens.
#pragma once

#include "language/keys/definitions.h"
#include "language/rules/scope.h"

namespace bestiary::language {

// Reads the `controls` and `axes` of game.toml.
Controls read_controls(const GameDef& def, Problems& problems);
// Chooses the on-screen controls. Call it after every rule is compiled, because the defaults depend on which input
// actions the rules use.
void choose_touch_controls(const TouchDef& def, const Scope& scope, Problems& problems);

}  // namespace bestiary::language
