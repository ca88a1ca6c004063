#pragma once

#include "language/keys/definitions.h"
#include "model/game.h"

namespace bestiary::language {

// The level's own keys, or else the game's.
Surroundings lower_surroundings(const SettingDef& own, const SettingDef& usual, Color background, const Game& game,
                                Problems& problems);

}  // namespace bestiary::language
