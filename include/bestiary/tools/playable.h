/// Finds the errors that make a game unplayable even though it bakes and opens.
#pragma once

#include <functional>

#include <bestiary/error.h>
#include <bestiary/world.h>

namespace bestiary {

struct PlayableDef {
    /// Set this to `Program::start` if the game has one. It is called on each test world. C++ can do things that the
    /// rules do not show, so when this is set, or the game has actions in C++, every finding is only a warning and a
    /// level need not place a player.
    std::function<void(World&)> start;
};

/// Plays each level and screen in a test world. It reports a level with no player, a player who starts dead,
/// walled in or over a pit, a death after which nothing happens, and a screen with no way out. A finding that is
/// certainly a fault is an error, and one that may be intended is a warning. See docs/check.md.
Problems check_playable(const Content& content, const PlayableDef& def = {});

}  // namespace bestiary
