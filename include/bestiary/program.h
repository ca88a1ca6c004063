/// Turns a game that has its own C++ into a complete program, for both the desktop and the browser.
#pragma once

#include <functional>

#include <bestiary/bake.h>
#include <bestiary/play.h>
#include <bestiary/world.h>

namespace bestiary {

/// A game and its C++. Replays call `start` and `after_tick` too, so both must be deterministic.
struct Program {
    GameSource game;                         ///< An exported game uses only its extensions; the data is in its bundle.
    std::function<void(World&)> start;       ///< Called once, before the first tick.
    std::function<void(World&)> after_tick;  ///< Called after every tick.
};

/// Parses the command line and runs the command that it names. `run` calls this, except in an exported game.
int run_with_tools(const Program& program, int argc, char** argv);

/// Call this in `main`, and return its result. On the desktop the program then has the commands `play`, `replay`,
/// `test`, `explore`, `view`, `check`, `bake` and `export`, with no GAME argument. With no command, it plays the game.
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
