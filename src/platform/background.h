// Runs slow work, such as writing a file, without holding up a frame.
#pragma once

#include <functional>

#include "platform/layer.h"

namespace bestiary::platform {

// Returns whether the work has finished. With `wait`, it first waits until it has.
using BackgroundWork = std::function<bool(bool wait)>;

// Calls `step` on a thread of its own, until it returns false to say that no work is left. Destroying the result waits
// for that. A web page has no threads, so there each call of the result does one step, or with `wait` all that are
// left.
BackgroundWork run_in_background(std::function<bool()> step);

}  // namespace bestiary::platform
