// Turns the wall clock into ticks, at whatever rate pictures are drawn.
#pragma once

#include <algorithm>
#include <chrono>
#include <cstdint>

#include <bestiary/math.h>

#include "host/layer.h"

namespace bestiary::host {

class FrameClock {
public:
    // After a stall the game goes on from where it was: catching up would stall it again.
    static constexpr int most_ticks_a_frame = 8;

    explicit FrameClock(std::chrono::nanoseconds start) : last_(start) {}

    // How many ticks are now due.
    int advance(std::chrono::nanoseconds now) {
        const std::chrono::nanoseconds passed =
            std::clamp<std::chrono::nanoseconds>(now - last_, {}, std::chrono::seconds(1));
        last_ = now;
        owed_ += passed.count() * ticks_per_second;
        const auto due = static_cast<int>(owed_ / whole_tick);
        owed_ %= whole_tick;
        return std::min(due, most_ticks_a_frame);
    }

    // How much of the next tick has passed, from 0 to 1.
    float between() const { return static_cast<float>(owed_) / whole_tick; }

private:
    static constexpr std::int64_t whole_tick = 1'000'000'000;

    std::chrono::nanoseconds last_;
    std::int64_t owed_ = 0;
};

}  // namespace bestiary::host
