/// A game with C++ of its own as a whole program, for the desktop and the browser alike.
#pragma once

#include <functional>

#include <bestiary/bake.h>
#include <bestiary/world.h>

namespace bestiary {

struct Program {
    GameSource game;                         ///< In a browser only its extensions count: the rest is in the export.
    std::function<void(World&)> start;       ///< Called once, before the first tick.
    std::function<void(World&)> after_tick;  ///< Replays call both too, so both must be deterministic.
};

/// Return this from `main`. On the desktop the program then has the commands `play`, `replay`, `test`, `view`, `check`,
/// `bake` and `export`, with no GAME to name; with none it plays. In a browser it plays in the page, and never returns.
int run(const Program& program, int argc, char** argv);

}  // namespace bestiary
