// A thread pool that lasts for one run of a game. The software renderer uses it, and so does the world, unless the
// program has given the world workers of its own.
#pragma once

#include <bestiary/threads.h>

#include "host/layer.h"
#include "sim/state/simulation.h"

namespace bestiary::host {

// Owns the pool, and lends it to a world that has no workers until this object is destroyed.
class ScopedThreadPool {
public:
    // `threads` is the size of the pool. 0 means one thread for each core.
    ScopedThreadPool(World& world, int threads)
        : world_(world), pool_(make_thread_pool(threads)), own_(simulation_of(world).workers) {
        if (own_ == nullptr) world.use_workers(pool_.get());
    }
    ScopedThreadPool(const ScopedThreadPool&) = delete;
    ScopedThreadPool& operator=(const ScopedThreadPool&) = delete;
    ~ScopedThreadPool() { world_.use_workers(own_); }

    Workers& pool() const { return *pool_; }

private:
    World& world_;
    std::unique_ptr<Workers> pool_;
    Workers* own_;  // The program's own workers, or null. The destructor restores them.
};

}  // namespace bestiary::host
