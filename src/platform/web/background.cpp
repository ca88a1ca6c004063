#include "platform/background.h"

namespace bestiary::platform {

BackgroundWork run_in_background(std::function<bool()> step) {
    return [step = std::move(step), has_more = true](bool wait) mutable {
        while (has_more) {
            has_more = step();
            if (!wait) break;
        }
        return !has_more;
    };
}

}  // namespace bestiary::platform
