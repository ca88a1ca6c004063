#pragma once

#include <bestiary/threads.h>

#include "host/layer.h"
#include "sim/state/simulation.h"

namespace bestiary::host {

// The threads of one play. A world that has none of the program's own uses them until the play ends.
class ScopedThreadPool {
public:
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
    Workers* own_;
};

}  // namespace bestiary::host
