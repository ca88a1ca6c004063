// The layer `platform`: the window, input devices, sound output, user data and threads.
#pragma once

#include "core/layer.h"

// Names from the layers that it uses need no prefix, and its own names hide theirs.
namespace bestiary::platform {
using namespace core;
}  // namespace bestiary::platform
