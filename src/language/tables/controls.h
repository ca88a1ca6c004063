#pragma once

#include "language/keys/definitions.h"
#include "language/rules/scope.h"

namespace bestiary::language {

// Reads the `controls` and `axes` of game.toml.
Controls read_controls(const GameDef& def, Problems& problems);
// Call it once every rule is compiled, since the defaults follow from the actions that they name.
void choose_touch_controls(const TouchDef& def, const Scope& scope, Problems& problems);

}  // namespace bestiary::language
