// Declares the namespace of the layer `render`, which turns a draw list into pixels.
#pragma once

#include "model/layer.h"

// Code in this namespace can use the names of the layers below it with no prefix. Its own names hide theirs.
namespace bestiary::render {
using namespace model;
}  // namespace bestiary::render
