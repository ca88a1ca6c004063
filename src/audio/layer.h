// The layer `audio` decodes sound files and mixes them into samples. It knows no device, so the desktop, a web page and
// the baker (which checks a game's files) all run this same code. This header declares the layer's namespace.
#pragma once

#include "core/layer.h"

// Code in this layer can use the names of the layers below without a prefix. Its own names take precedence.
namespace bestiary::audio {
using namespace core;
}  // namespace bestiary::audio
