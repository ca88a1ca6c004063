// Says when the explorer must stop working on one level, or on one world of rooms.
#pragma once

#include <chrono>
#include <functional>
#include <optional>
#include <string_view>

#include "tools/explorer/search/level_search.h"

namespace bestiary::tools {

class Budget {
public:
    using Listener = std::function<void(std::string_view task, std::size_t situations)>;

    // With `ticks` it never reads the clock, so the explorer's result is the same on every run.
    Budget(const Crew& crew, std::optional<std::int64_t> ticks, double seconds, Listener listener = {})
        : crew_(crew), ticks_(ticks), seconds_(seconds), listener_(std::move(listener)) {}

    // Returns the fraction that has been spent.
    double used() const {
        if (ticks_) return static_cast<double>(crew_.ticks) / static_cast<double>(std::max<std::int64_t>(*ticks_, 1));
        return std::chrono::duration<double>(std::chrono::steady_clock::now() - began_).count() / seconds_;
    }
    Deadline deadline() const {
        if (ticks_) return std::nullopt;
        constexpr double longest = 1e9;
        const std::chrono::duration<double> length(std::min(seconds_, longest));
        return began_ + std::chrono::duration_cast<std::chrono::steady_clock::duration>(length);
    }
    // Plays a round of a search, and tells the listener.
    void spend_on(LevelSearch& search, std::string_view task) const {
        search.play_round(deadline());
        if (listener_) listener_(task, search.moment_count());
    }

private:
    const Crew& crew_;
    std::optional<std::int64_t> ticks_;
    double seconds_;
    Listener listener_;
    std::chrono::steady_clock::time_point began_ = std::chrono::steady_clock::now();
};

}  // namespace bestiary::tools
