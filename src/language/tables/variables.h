// Declares a game's variables, and decides where each kind stores them.
#pragma once

#include "language/keys/definitions.h"
#include "language/rules/scope.h"

namespace bestiary::language {

// Declares the built-in variables and those in every `vars`. `behaviors` has one item for each kind.
void declare_variables(const std::vector<const BehaviorDef*>& behaviors, Game& game, Symbols& symbols,
                       Problems& problems);
// Sets the initial value of each of a kind's variables. `creature` is null for game.toml and for a level.
void set_initial_values(const BehaviorDef& behavior, const CreatureDef* creature, Scope& scope);
// Compiles the key `keep`, which lists the variables that are stored between runs.
void compile_kept_variables(const std::vector<Located>& keep, const Scope& director, Problems& problems);
// Assigns each variable that can change an offset in the kind's block of variables. Call it after all rules are
// compiled.
void lay_out_variables(const Scope& scope);

}  // namespace bestiary::language
