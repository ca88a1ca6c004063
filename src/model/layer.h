// The layer `model`: the constant data of a game, and nothing that computes it.
#pragma once

#include "core/layer.h"

// Names from the layers that it uses need no prefix, and its own names hide theirs.
namespace bestiary::model {
using namespace core;
}  // namespace bestiary::model
