#pragma once

#include "content/definitions.h"

namespace bestiary {

// Reads the `controls` and `axes` of game.toml.
Controls read_controls(const GameDef& def, Problems& problems);

}  // namespace bestiary
