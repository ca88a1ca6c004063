// Declares the namespace of the layer `draw`, which turns a world into a draw list.
#pragma once

#include "render/layer.h"
#include "sim/layer.h"

// Code in this namespace can use the names of the layers below it with no prefix. Its own names hide theirs.
namespace bestiary::draw {
using namespace sim;
using namespace render;
}  // namespace bestiary::draw
