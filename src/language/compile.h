// The compiler's entry point. It turns the definitions in a Package, which are trees of keys, into the tables of a
// Game.
#pragma once

#include <functional>
#include <span>

#include "language/layer.h"
#include "model/game.h"

namespace bestiary::language {

struct Scope;
// A callback that compiles extra rules, such as a scenario's expectations, as if they were in game.toml. `director` is
// the scope of game.toml's rules.
using ExtraRules = std::function<void(Scope& director, Problems& problems)>;

// A callback that is told which problems were found in the states and rules of each kind. A problem's place cannot tell
// that, because several kinds may inherit the same line.
using KindProblems = std::function<void(const std::string& kind, std::span<const Problem> problems)>;

// Checks every definition and rule, and reports each error. The indexes inside `package` must already be valid.
Result<Content> compile_game(Package package, const Extensions& extensions, std::vector<Skin> skins = {},
                             const ExtraRules& extra_rules = {}, const KindProblems& found_in_kind = {});

}  // namespace bestiary::language

namespace bestiary::detail {

// The definition that `GameSource::add_creature` builds. Public headers know it only by this name.
struct AddedCreature : model::Node {};

}  // namespace bestiary::detail
