// The layer `render`: turning a draw list into pixels.
#pragma once

#include "model/layer.h"

// Names from the layers that it uses need no prefix, and its own names hide theirs.
namespace bestiary::render {
using namespace model;
}  // namespace bestiary::render
