/// Threads to lend to a world or a renderer.
#pragma once

#include <memory>

#include <bestiary/parallel.h>

namespace bestiary {

/// `threads` includes the caller's own; 0 means one for each core. Idle threads sleep. A job must not throw.
std::unique_ptr<Workers> make_thread_pool(int threads = 0);

}  // namespace bestiary
