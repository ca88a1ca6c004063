// Steps a world, and does the work that goes with every tick in both windowed and headless play: it records the input,
// verifies a replay, warns when rules exceed a limit, and calls the game's own C++.
#pragma once

#include <functional>
#include <optional>
#include <set>
#include <string>

#include <bestiary/recording.h>

#include "host/layer.h"

namespace bestiary::host {

class TickRunner {
public:
    // If `verified` is not null, every tick is compared with that recording.
    TickRunner(World& world, std::function<void(World&)> after_tick, Recording* verified = nullptr);

    // Starts to record the input, if `def` names a file.
    Result<Done> record(const RecordingDef& def);

    // Plays one tick. `watch` is called with the world as the step left it, before `after_tick` can change it.
    template <typename Watch>
    void step(const Input& input, Watch watch) {
        play(input);
        watch(world());
        if (after_tick_) after_tick_(world_);
    }

    World& world() const { return world_; }
    const std::function<void(World&)>& after_tick() const { return after_tick_; }
    // Whether a tick has differed from the verified recording.
    bool differs() const { return verified_ != nullptr && verified_->first_difference(); }
    bool cannot_record() const { return recorder_ && recorder_->failed(); }
    // Closes the recording. Fails if it could not be written, or if a verified replay differed.
    Result<Done> finish();

private:
    void play(const Input& input);

    World& world_;
    std::function<void(World&)> after_tick_;
    Recording* verified_;
    std::optional<Recorder> recorder_;
    std::set<std::string, std::less<>> warned_limits_;  // The limits that have already been warned about.
};

}  // namespace bestiary::host
