/// Finds the mistakes that let a game bake and open, but not be played. It is for the desktop only.
#pragma once

#include <functional>

#include <bestiary/error.h>
#include <bestiary/world.h>

namespace bestiary {

struct PlayableDef {
    /// For a game with C++ of its own: called on each world that is tried, as `Program::start` is. Such code can do
    /// what no rule shows, so when this is set, or the game has actions in C++, every finding is only a warning and a
    /// level need not place a player.
    std::function<void(World&)> start;
};

/// Tries each level and screen in a world of its own. It reports a level with no player, a player who starts dead,
/// walled in or over a pit, a death after which nothing happens, and a screen with no way out. What is certain is an
/// error, and what may be meant is a warning. See docs/check.md.
Problems check_playable(const Content& content, const PlayableDef& def = {});

}  // namespace bestiary
