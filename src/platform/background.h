// Runs slow work, such as writing a file, without holding up a frame.
#pragma once

#include <functional>

#include "platform/layer.h"

namespace bestiary::platform {

// Returns whether the work has finished. With `wait`, it first waits until it has.
using BackgroundWork = std::function<bool(bool wait)>;

// Starts `work` on a thread of its own. Destroying the result waits for it. A web page has no threads, so there the
// work is done at once.
BackgroundWork run_in_background(const std::function<void()>& work);

}  // namespace bestiary::platform
