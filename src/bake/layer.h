// The layer `bake`: turning a game's folder into a bundle.
#pragma once

#include "import/layer.h"
#include "language/layer.h"

// Names from the layers that it uses need no prefix, and its own names hide theirs. It is not called `bake`, which is a
// public function.
namespace bestiary::baker {
using namespace importers;
using namespace language;
}  // namespace bestiary::baker
