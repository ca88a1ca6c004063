// Decides which rules leave the dead out, so that authors need no guard against corpses. See docs/rules.md, "The dead".
#pragma once

#include "language/layer.h"
#include "model/game.h"

namespace bestiary::language {

// Call it once all rules are compiled. It marks the kinds that can die, and the selectors (`nearest`, `first`, `count`
// and `all`), statements, actions and transitions that skip a dead creature.
void leave_out_the_dead(Game& game);

}  // namespace bestiary::language
