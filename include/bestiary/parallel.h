/// The one way in which Bestiary uses threads: the host lends them.
#pragma once

#include <functional>

namespace bestiary {

class Workers {
public:
    virtual ~Workers() = default;

    /// How many jobs can run at once.
    virtual int count() const = 0;
    /// Calls `job(0)` to `job(jobs - 1)` in any order, on any threads, and returns when all have ended.
    virtual void parallel_for(int jobs, const std::function<void(int)>& job) = 0;
};

}  // namespace bestiary
