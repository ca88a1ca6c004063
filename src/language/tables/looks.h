// The steps that compile a creature's blend, palettes and squash. `director` is the scope of game.toml's rules.
#pragma once

#include "language/keys/definitions.h"
#include "language/rules/scope.h"

namespace bestiary::language {

// Declares the names of the blends and the palettes. Call it before any creature is declared.
void declare_looks(const Scope& director);
// Finds a kind's palettes, and gives `blend` and `palette` their initial values. The sprite must be known.
void declare_creature_looks(const CreatureDef& def, const Scope& scope, Problems& problems);
// Lists the kinds that squash, and warns of a rule that gives a creature a palette which its sprite lacks. Call it once
// the variables are laid out and Game::names is filled in.
void finish_looks(const Scope& director, Problems& problems);

}  // namespace bestiary::language
