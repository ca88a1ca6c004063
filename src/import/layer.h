// The layer `import`: reading the file formats of other programs.
#pragma once

#include "model/layer.h"

// Names from the layers that it uses need no prefix, and its own names hide theirs. It is not called `import`, which is
// a word of C++.
namespace bestiary::importers {
using namespace model;
}  // namespace bestiary::importers
