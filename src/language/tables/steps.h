// The steps that compile.cpp runs to fill in a game's variables, levels, controls, bodies and derived tables. Each
// group has a source file of its own in this folder. kind.h and interface.h declare the other steps. A parameter named
// `director` is the scope of game.toml's rules.
#pragma once

#include "language/keys/definitions.h"
#include "language/rules/scope.h"

namespace bestiary::language {

// Compiles the key `tables`. Call it after the kinds are declared, and before the variables are.
void declare_tables(const GameDef& def, const Scope& director, Problems& problems);
// Warns about each column that nothing reads, and that looks like a misspelling. Call it after the rules are compiled.
void check_column_names(const GameDef& def, const Symbols& symbols, Problems& problems);
// Fills in each of Symbols::pending_lookups. Call it after the rules are compiled. `scopes` is indexed by KindId.
void fill_pending_lookups(std::vector<Scope>& scopes, Problems& problems);

// Declares the built-in variables and those in every `vars` and `timers`. `behaviors` has one item for each kind.
void declare_variables(const std::vector<const BehaviorDef*>& behaviors, Game& game, Symbols& symbols,
                       Problems& problems);
// Sets the initial value of each of a kind's variables. `creature` is null for game.toml and for a level.
void set_initial_values(const BehaviorDef& behavior, const CreatureDef* creature, Scope& scope, Problems& problems);
// Compiles the key `keep`, which lists the variables that are stored between runs.
void compile_kept_variables(const std::vector<Located>& keep, const Scope& director, Problems& problems);
// Assigns an offset in the kind's block of variables to each of its `vars`, and to each built-in variable that can
// change. Call it after all rules are compiled.
void lay_out_variables(const Scope& scope);

// Gives each level its name, its title and its place in the world. `defs` has one item for each level.
void declare_levels(const std::vector<LevelDef>& defs, const Scope& director, Problems& problems);
// Works out which kinds travel by default, which of them play follows, and which levels remember. Call it after the
// rules are compiled, and before `lay_out_variables`.
void compile_rooms(const std::vector<LevelDef>& levels, const std::vector<CreatureDef>& creatures, Game& game);

// Fills in a level's background, first-person look and music from its `own` keys, or else from game.toml's (`usual`).
void compile_level(std::size_t index, const EnvironmentDef& own, const EnvironmentDef& usual, const Scope& director,
                   Problems& problems);

// Converts the initial values that a map gives to its creatures. Call it before any rule is compiled, so that rules can
// use the names among those values. `scopes` is indexed by KindId.
std::vector<PlacedInitialValue> compile_placed_values(const Level& level, std::vector<Scope>& scopes,
                                                      Problems& problems);
// Warns about a creature that has a route but never patrols. Call it after the rules are compiled.
void check_routes_are_walked(const Level& level, const Game& game, Problems& problems);

// Numbers the maps of the key `stamps`. Call it before the variables are declared, since one may hold such a name.
void declare_stamps(const Game& game, Symbols& symbols);
// Fills in Game::rooms. Like `compile_placed_values`, it must come before any rule is compiled.
void compile_pool_rooms(std::vector<Scope>& scopes, Problems& problems);
// Compiles each level's `generate.count`.
void compile_generators(std::vector<Scope>& scopes, Problems& problems);

// Compiles the dialogue that the baker has added to game.toml, if there is any. Call it before `compile_interface`.
void compile_dialogue(const Node* baked, Scope& director, Problems& problems);

// Reads the `controls` and `axes` of game.toml.
Controls read_controls(const GameDef& def, Problems& problems);
// Chooses the on-screen controls. Call it after `find_used_actions`, because the defaults depend on which input
// actions the rules use.
void choose_touch_controls(const GameDef& game, const Scope& scope, Problems& problems);

// Chooses the type of a creature's body, and compiles the keys of a platformer body or a grid body. The default type
// depends on whether the kind's rules make it walk, so call this after they are compiled. `source` is the creature's
// tree, which errors point into.
void compile_body(const CreatureDef& def, const Node& source, Scope& scope, Problems& problems);

// Finds out whether the game has height, and which kinds can leave the ground. Only those get the variables for it.
// Call it after `distribute_writes`, and before `lay_out_variables`. `scopes` is indexed by KindId.
void compile_heights(const std::vector<CreatureDef>& defs, std::vector<Scope>& scopes);

// Precomputes values from the compiled tables, such as bounding sizes and lists of kinds, which let the simulation skip
// work. It also marks the rules that dead creatures skip. This is the compiler's last step.
void derive_tables(Game& game);

}  // namespace bestiary::language
