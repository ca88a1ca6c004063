// The layer `sim`: the world, and the systems that play one tick of it.
#pragma once

#include "model/layer.h"

// Names from the layers that it uses need no prefix, and its own names hide theirs.
namespace bestiary::sim {
using namespace model;
}  // namespace bestiary::sim
