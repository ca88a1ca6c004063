// The layer `bake`: turning a game's folder into a bundle.
#pragma once

#include "language/layer.h"

// It is declared here, and not included, because the browser's build has no importers.
namespace bestiary::importers {}

// Names from the layers that it uses need no prefix, and its own names hide theirs. It is not called `bake`, which is a
// public function.
namespace bestiary::baker {
using namespace importers;
using namespace language;
}  // namespace bestiary::baker
