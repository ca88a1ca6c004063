// Compiles the key `ask`. An element that has it opens a screen with the question, and its own rules move to that
// screen's Yes. The question is then an ordinary screen to saves, recordings, hot reload and `check`.
#pragma once

#include "language/keys/interface_keys.h"
#include "language/rules/scope.h"

namespace bestiary::language {

// Call it after the HUD and the game's own screens are compiled. `director` is the scope of game.toml's rules.
void add_question_screens(const InterfaceDef& def, Scope& director, Problems& problems);

}  // namespace bestiary::language
