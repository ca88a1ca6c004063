// The layer `language` holds the keys of a game's files, the rule language, and the compiler that turns both into the
// tables of the layer `model`.
#pragma once

#include "model/layer.h"

// Code in this layer can use the names of the layers below it without a prefix.
namespace bestiary::language {
using namespace model;
}  // namespace bestiary::language
