// A fixed-timestep accumulator. It converts real time into a number of ticks, whatever the frame rate is.
#pragma once

#include <algorithm>
#include <chrono>
#include <cstdint>

#include <bestiary/math.h>

#include "host/layer.h"

namespace bestiary::host {

class FrameClock {
public:
    // Time beyond this many ticks is dropped, because catching up after a stall would cause another stall.
    static constexpr int max_ticks_per_frame = 8;

    explicit FrameClock(std::chrono::nanoseconds start) : last_(start) {}

    // Returns the number of ticks that have become due since the last call.
    int advance(std::chrono::nanoseconds now) {
        const std::chrono::nanoseconds passed =
            std::clamp<std::chrono::nanoseconds>(now - last_, {}, std::chrono::seconds(1));
        last_ = now;
        accumulator_ += passed.count() * ticks_per_second;
        const auto due = static_cast<int>(accumulator_ / whole_tick);
        accumulator_ %= whole_tick;
        return std::min(due, max_ticks_per_frame);
    }

    // Returns the fraction of the next tick that has passed, from 0 to 1, for interpolating positions.
    float between() const { return static_cast<float>(accumulator_) / whole_tick; }

private:
    static constexpr std::int64_t whole_tick = 1'000'000'000;

    std::chrono::nanoseconds last_;
    std::int64_t accumulator_ = 0;  // Time that has not been played yet, in billionths of a tick.
};

}  // namespace bestiary::host
