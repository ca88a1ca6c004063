// Plays a recording in laps, for as long as a test or a benchmark needs.
#pragma once

#include <vector>

#include <bestiary/recording.h>

#include "sim/systems/levels.h"

namespace bestiary::test {

using namespace sim;

class Tour {
public:
    // A lap ends a little before the recording does, and so before its game is won.
    Tour(Recording& recording, std::int64_t longest_lap) {
        const std::int64_t lap = std::min(recording.ticks() - 2 * ticks_per_second, longest_lap);
        while (std::ssize(inputs_) < lap) inputs_.push_back(*recording.next());
    }

    std::int64_t lap() const { return std::ssize(inputs_); }
    const Input& next_input(const World& world) const {
        return inputs_[static_cast<std::size_t>(world.tick() % lap())];
    }

    // It does what the rule `restart` does.
    void after_tick(World& world) const {
        if (world.tick() % lap() == 0) request_level_change(simulation_of(world), LevelChange::restart, 0);
    }

private:
    std::vector<Input> inputs_;
};

}  // namespace bestiary::test
