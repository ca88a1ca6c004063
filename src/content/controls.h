#pragma once

#include "content/definitions.h"
#include "content/rules/scope.h"

namespace bestiary {

// Reads the `controls` and `axes` of game.toml.
Controls read_controls(const GameDef& def, Problems& problems);
// Call it once every rule is compiled, since the defaults follow from the actions that they name.
void choose_touch_controls(const TouchDef& def, const Scope& scope, Problems& problems);

}  // namespace bestiary
