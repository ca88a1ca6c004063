// What follows from the compiled tables, and lets the simulation take short cuts that change no result.
#pragma once

#include "language/layer.h"
#include "model/game.h"

namespace bestiary::language {

void survey(Game& game);

}  // namespace bestiary::language
