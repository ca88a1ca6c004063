// The steps that give the keys which are also variables their values, and find out which of them can change.
#pragma once

#include "language/keys/definitions.h"
#include "language/rules/scope.h"

namespace bestiary::language {

// Gives a creature's keys their initial values, and derives the kind's settings from those. The sprite must be known.
void declare_creature_keys(const CreatureDef& def, Scope& scope, Problems& problems);
// Does the same for the keys of game.toml and its camera.
void declare_game_keys(const GameDef& def, Scope& director);
// Sets the value of a key that holds a name, and that no rule can change. An empty name is `none`.
void set_fixed_name(VariableId key, const std::string& name, const Scope& scope);

// Gives a level's keys their values. `usual` holds those of game.toml, which are the defaults.
void compile_level_keys(const EnvironmentDef& own, const EnvironmentDef& usual, Scope& level, Problems& problems);
// Compiles the keys of one TOML table that are expressions.
void compile_key_expressions(const GivenKeys& keys, Scope& scope, Problems& problems);

// Adds to each kind's `written` the variables that Symbols::writes can change in it, and reports a key that none of the
// creatures which a rule may mean can change. Call it once the rules and the bodies are compiled.
void distribute_writes(std::vector<Scope>& scopes, Problems& problems);
// Records which of a kind's settings can change. Call it after `lay_out_variables`.
void find_varying_settings(const BehaviorDef& def, Kind& kind);

}  // namespace bestiary::language
