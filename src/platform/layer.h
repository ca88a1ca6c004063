// The layer `platform` hides the operating system or the browser: the window, input devices, sound output, user data
// and threads. This header declares the layer's namespace.
#pragma once

#include "core/layer.h"

// Code in this layer can use the names of the layers below without a prefix. Its own names take precedence.
namespace bestiary::platform {
using namespace core;
}  // namespace bestiary::platform
