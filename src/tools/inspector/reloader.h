// Polls for new versions of a game on a background thread, so that baking for a hot reload never delays a frame.
#pragma once

#include <atomic>
#include <chrono>
#include <functional>
#include <mutex>
#include <optional>
#include <thread>

#include <bestiary/content.h>

#include "tools/layer.h"

namespace bestiary::tools {

class Reloader {
public:
    // Empty if no file has changed. Otherwise it holds the new content, or the errors from baking it.
    using Version = std::optional<Result<Content>>;

    explicit Reloader(std::function<Version()> reload) {
        if (reload) thread_ = std::thread([this, reload = std::move(reload)] { watch(reload); });
    }

    ~Reloader() {
        is_stopping_ = true;
        if (thread_.joinable()) thread_.join();
    }

    // Returns the newest version that has been baked since the last call.
    Version take() {
        const std::lock_guard lock(mutex_);
        return std::exchange(pending_, std::nullopt);
    }

private:
    void watch(const std::function<Version()>& reload) {
        for (; !is_stopping_; std::this_thread::sleep_for(std::chrono::milliseconds(20))) {
            Version version;
            try {
                version = reload();
            } catch (const std::bad_alloc&) {
                version = Problem{{}, "there is not enough memory to bake the game again"};
            }
            const std::lock_guard lock(mutex_);
            if (version) pending_ = std::move(version);
        }
    }

    std::mutex mutex_;
    Version pending_;
    std::atomic<bool> is_stopping_ = false;
    std::thread thread_;
};

}  // namespace bestiary::tools
