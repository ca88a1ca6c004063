#include "platform/background.h"

namespace bestiary::platform {

BackgroundWork run_in_background(const std::function<void()>& work) {
    work();
    return [](bool /*wait*/) { return true; };
}

}  // namespace bestiary::platform
