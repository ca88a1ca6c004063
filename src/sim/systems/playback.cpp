#include "sim/systems/playback.h"

namespace bestiary::sim {

std::uint32_t frame_after(const Clip& clip, const Direction& direction, std::int64_t elapsed) {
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
