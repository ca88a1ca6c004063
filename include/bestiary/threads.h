/// A thread pool for `World::use_workers` and `SoftRenderer`.
#pragma once

#include <memory>

#include <bestiary/parallel.h>

namespace bestiary {

/// Starts a pool. `threads` counts the calling thread too, and 0 means one for each core. A pool has at most 256. Idle
/// threads sleep. A job must not throw.
std::unique_ptr<Workers> make_thread_pool(int threads = 0);

}  // namespace bestiary
