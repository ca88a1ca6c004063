// The layer `language`: keys, rules, and the compiler that turns them into the model.
#pragma once

#include "model/layer.h"

// Names from the layers that it uses need no prefix, and its own names hide theirs.
namespace bestiary::language {
using namespace model;
}  // namespace bestiary::language
