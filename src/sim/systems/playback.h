// Maps the progress of a clip to its frames. A step is one showing of one frame, so a ping-pong clip of three frames
// has four steps, which show the frames 0, 1, 2 and 1.
#pragma once

#include <algorithm>
#include <cstdint>

#include <bestiary/sprite.h>

#include "sim/layer.h"

namespace bestiary::sim {

class Playback {
public:
    Playback(const Clip& clip, const Direction& direction)
        : clip_(clip), frames_(static_cast<std::uint32_t>(direction.frames.size())) {}

    bool endless() const { return clip_.mode != PlayMode::once && clip_.passes == 0; }

    // Returns the number of steps before the pattern repeats.
    std::uint32_t cycle() const { return bounces() ? 2 * frames_ - 2 : frames_; }

    // Returns the number of steps in playing the clip through once.
    std::uint32_t length() const {
        if (endless() || clip_.mode == PlayMode::once) return cycle();
        const auto passes = static_cast<std::uint32_t>(clip_.passes);
        return bounces() ? frames_ + (passes - 1) * (frames_ - 1) : frames_ * passes;
    }

    std::uint32_t frame(std::uint32_t step) const {
        const std::uint32_t in_cycle = step < frames_ ? step : step % cycle();
        const std::uint32_t forward = in_cycle < frames_ ? in_cycle : cycle() - in_cycle;
        return clip_.reverse ? frames_ - 1 - forward : forward;
    }

    // Returns the nearest step that exists. The directions of one clip can differ in length.
    std::uint32_t fit(std::uint32_t step) const { return endless() ? step % cycle() : std::min(step, length() - 1); }

private:
    bool bounces() const { return clip_.mode == PlayMode::ping_pong && frames_ > 1; }

    const Clip& clip_;
    std::uint32_t frames_;
};

// Returns the index of the frame that shows once the time `elapsed`, in the raw units of Time, has passed. It is for
// things that show a clip but store no progress, such as an animated tile.
inline std::uint32_t frame_after(const Clip& clip, const Direction& direction, std::int64_t elapsed) {
    const Playback playback(clip, direction);
    const auto duration = [&](std::uint32_t step) { return direction.frames[playback.frame(step)].duration.raw; };
    std::int64_t cycle_time = 0;
    for (std::uint32_t step = 0; step < playback.cycle(); ++step) cycle_time += duration(step);

    std::uint32_t step = 0;
    for (std::int64_t left = elapsed % cycle_time; left >= duration(step); ++step) left -= duration(step);
    const bool ended = !playback.endless() && elapsed / cycle_time * playback.cycle() + step >= playback.length();
    return playback.frame(ended ? playback.length() - 1 : step);
}

}  // namespace bestiary::sim
