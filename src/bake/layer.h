// The layer `bake` turns a game's folder into a Package, and writes that as a bundle.
#pragma once

#include "import/layer.h"
#include "language/layer.h"

// Code in this layer can use the names of the layers below it without a prefix. The namespace is not called `bake`
// because a public function has that name.
namespace bestiary::baker {
using namespace importers;
using namespace language;
}  // namespace bestiary::baker
