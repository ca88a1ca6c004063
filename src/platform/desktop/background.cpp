#include "platform/background.h"

#include <future>

namespace bestiary::platform {

BackgroundWork run_in_background(std::function<bool()> step) {
    auto work = [step = std::move(step)] {
        for (bool has_more = true; has_more;) has_more = step();
    };
    return [done = std::async(std::launch::async, std::move(work)).share()](bool wait) {
        if (wait) done.wait();
        return done.wait_for(std::chrono::seconds(0)) == std::future_status::ready;
    };
}

}  // namespace bestiary::platform
