#pragma once

#include "content/definitions.h"
#include "content/game.h"

namespace bestiary {

// The level's own keys, or else the game's.
Surroundings lower_surroundings(const SettingDef& own, const SettingDef& usual, Color background, const Game& game,
                                Problems& problems);

}  // namespace bestiary
