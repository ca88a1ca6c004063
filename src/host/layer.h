// The layer `host`: running a game in a window, in a page or headless.
#pragma once

#include "draw/layer.h"
#include "history/layer.h"
#include "platform/layer.h"

// Names from the layers that it uses need no prefix, and its own names hide theirs.
namespace bestiary::host {
using namespace history;
using namespace draw;
using namespace platform;
}  // namespace bestiary::host
