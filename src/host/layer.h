// The layer `host` runs a game in a window, in a web page or headless. This header declares the layer's namespace.
#pragma once

#include "draw/layer.h"
#include "history/layer.h"
#include "platform/layer.h"

// Code in this layer can use the names of the layers below without a prefix. Its own names take precedence.
namespace bestiary::host {
using namespace history;
using namespace draw;
using namespace platform;
}  // namespace bestiary::host
