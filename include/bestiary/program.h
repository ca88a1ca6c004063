/// A game with C++ of its own as a whole program, for the desktop and the browser alike.
#pragma once

#include <functional>

#include <bestiary/bake.h>
#include <bestiary/play.h>
#include <bestiary/world.h>

namespace bestiary {

struct Program {
    GameSource game;                         ///< In a browser only its extensions count: the rest is in the export.
    std::function<void(World&)> start;       ///< Called once, before the first tick.
    std::function<void(World&)> after_tick;  ///< Replays call both too, so both must be deterministic.
};

/// Parses the command line and runs the command that it names. `run` calls this, except in an exported game.
int run_with_tools(const Program& program, int argc, char** argv);

/// Call this in `main`, and return its result. On the desktop the program then has the commands `play`, `replay`,
/// `test`, `view`, `check`, `bake` and `export`, with no GAME argument. With no command, it plays the game.
///
/// Linking `Bestiary::Shipped` defines `BESTIARY_SHIPPED`, and the program then only plays and contains no tools. In a
/// browser the program plays in the page, and this function never returns.
inline int run(const Program& program, int argc, char** argv) {
#if defined(BESTIARY_SHIPPED) || defined(__EMSCRIPTEN__)
    return run_exported({program.game.extensions, program.start, program.after_tick}, argc, argv);
#else
    return run_with_tools(program, argc, argv);
#endif
}

}  // namespace bestiary
