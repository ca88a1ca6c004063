// The layer `draw`: turning a world into a draw list.
#pragma once

#include "render/layer.h"
#include "sim/layer.h"

// Names from the layers that it uses need no prefix, and its own names hide theirs.
namespace bestiary::draw {
using namespace sim;
using namespace render;
}  // namespace bestiary::draw
