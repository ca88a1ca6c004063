// The layer `model` holds the constant data of a game: what a bundle stores, and the tables that the simulation runs
// on.
#pragma once

#include "core/layer.h"

// Code in this layer can use the names of the layers below it without a prefix.
namespace bestiary::model {
using namespace core;
}  // namespace bestiary::model
