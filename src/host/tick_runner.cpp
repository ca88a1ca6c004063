#include "host/tick_runner.h"

#include <fmt/core.h>

namespace bestiary::host {

TickRunner::TickRunner(World& world, std::function<void(World&)> after_tick, Recording* verified)
    : world_(world), after_tick_(std::move(after_tick)), verified_(verified) {}

Result<Done> TickRunner::record(const RecordingDef& def) {
    if (def.file.empty()) return Done{};
    Result<Recorder> recorder = Recorder::create(def, world_);
    if (!recorder) return recorder.problems();
    recorder_ = std::move(*recorder);
    return Done{};
}

void TickRunner::play(const Input& input) {
    world_.step(input);
    if (recorder_) recorder_->add(input, world_);
    if (verified_ != nullptr) verified_->verify(world_);
    for (const Event& event : world_.events()) {
        if (event.type != Event::Type::overload || warned_limits_.contains(event.name)) continue;
        warned_limits_.emplace(event.name);
        print({{.message = fmt::format("in tick {} the rules passed the limit on {}, and the rest was dropped",
                                       world_.tick(), event.name),
                .warning = true}});
    }
}

Result<Done> TickRunner::finish() {
    if (differs()) {
        return Problem{{verified_->file().string()},
                       fmt::format("tick {} differs from the recording", *verified_->first_difference())};
    }
    return recorder_ ? recorder_->finish() : Done{};
}

}  // namespace bestiary::host
