// The namespace of the layer `import`, which reads the file formats of other programs: art, maps, fonts and sounds.
#pragma once

#include "model/layer.h"

// Code in this namespace can use the names of `model` and `core` without a prefix. The namespace is not called
// `import`, because that is a keyword of C++20.
namespace bestiary::importers {
using namespace model;
}  // namespace bestiary::importers
