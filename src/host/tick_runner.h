// What goes with every tick, in a window or not: recording, verifying, warnings and the program's own code.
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
    TickRunner(World& world, std::function<void(World&)> after_tick, Recording* verified = nullptr);

    // Does nothing unless `def` names a file.
    Result<Done> record(const RecordingDef& def);

    // `watch` sees the world as the step left it, before `after_tick` can change it.
    template <typename Watch>
    void step(const Input& input, Watch watch) {
        play(input);
        watch(world());
        if (after_tick_) after_tick_(world_);
    }

    World& world() const { return world_; }
    const std::function<void(World&)>& after_tick() const { return after_tick_; }
    bool differs() const { return verified_ != nullptr && verified_->first_difference(); }
    bool cannot_record() const { return recorder_ && recorder_->failed(); }
    // Fails for either of those two reasons.
    Result<Done> finish();

private:
    void play(const Input& input);

    World& world_;
    std::function<void(World&)> after_tick_;
    Recording* verified_;
    std::optional<Recorder> recorder_;
    std::set<std::string, std::less<>> passed_limits_;
};

}  // namespace bestiary::host
