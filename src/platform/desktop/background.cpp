#include "platform/background.h"

#include <future>

namespace bestiary::platform {

BackgroundWork run_in_background(const std::function<void()>& work) {
    return [done = std::async(std::launch::async, work).share()](bool wait) {
        if (wait) done.wait();
        return done.wait_for(std::chrono::seconds(0)) == std::future_status::ready;
    };
}

}  // namespace bestiary::platform
