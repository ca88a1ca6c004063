// What follows from the compiled tables, and lets the simulation take short cuts that change no result.
#pragma once

#include "content/game.h"

namespace bestiary {

void survey(Game& game);

}  // namespace bestiary
