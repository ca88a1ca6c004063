// Plays each tick once beforehand and takes it back, to catch code that remembers something outside the world.
#pragma once

#include <functional>

#include <bestiary/world.h>

#include "history/layer.h"
#include "sim/state/state.h"

namespace bestiary::history {

class Rehearsal {
public:
    // Leaves the world as it found it.
    void play(World& world, const Input& input, const std::function<void(World&)>& after_tick);
    // Call once the same tick has been played in earnest.
    Result<Done> compare(const World& world) const;

private:
    Snapshot before_;
    WorldState after_;
};

}  // namespace bestiary::history
