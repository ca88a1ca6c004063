// What a game's page and the viewer's have in common.
#pragma once

#include <functional>
#include <string>

#include <bestiary/content.h>

#include "host/layer.h"

namespace bestiary::host {

// The one that the page has put in Emscripten's memory.
Result<Content> open_bundle(const Extensions& extensions);
// Calls it for each picture until it gives false. The caller's variables stay as they are.
[[noreturn]] void run_frames(std::function<bool(bool hidden)> frame);

}  // namespace bestiary::host
