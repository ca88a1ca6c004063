// The compiler: from the trees in a Package to the tables of a Game.
#pragma once

#include <functional>

#include "language/layer.h"
#include "model/game.h"

namespace bestiary::language {

struct Scope;
// Compiles rules that are no part of the game, as if they stood in game.toml.
using GuestRules = std::function<void(Scope& director, Problems& problems)>;

// Checks every definition and rule. The package's own indices must be in range.
Result<Content> compile_game(Package package, const Extensions& extensions, std::vector<Skin> skins = {},
                             const GuestRules& guests = {});

}  // namespace bestiary::language
