// Checks that a game's C++ is deterministic. Each tick is played once and undone before it is played for real. If the
// two results differ, the code remembers something outside the world, which would break saves, rewinding and replays.
#pragma once

#include <functional>

#include <bestiary/world.h>

#include "history/layer.h"
#include "sim/state/state.h"

namespace bestiary::history {

class DeterminismCheck {
public:
    // Plays one tick and calls `after_tick`, which may be empty. It then stores the result, and restores the world.
    void play(World& world, const Input& input, const std::function<void(World&)>& after_tick);
    // Call this after the same tick has been played for real. The error names what differs.
    Result<Done> compare(const World& world) const;

private:
    Snapshot before_;
    WorldState after_;
};

}  // namespace bestiary::history
