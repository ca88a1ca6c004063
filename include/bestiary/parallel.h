/// The interface through which the simulation and the renderer run work in parallel. They start no threads themselves.
#pragma once

#include <functional>

namespace bestiary {

/// A thread pool. Get one from `make_thread_pool` in threads.h, or implement this over your own job system.
class Workers {
public:
    virtual ~Workers() = default;

    /// Returns how many jobs can run at once.
    virtual int count() const = 0;
    /// Calls `job(0)` to `job(jobs - 1)` in any order, on any threads, and returns when all have ended.
    virtual void parallel_for(int jobs, const std::function<void(int)>& job) = 0;
};

}  // namespace bestiary
