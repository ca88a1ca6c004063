#pragma once

#include "tools/layer.h"

namespace bestiary::tools {

// Shows the page's bundle in the viewer: the creature that its address names, or else the levels. It returns only if
// that fails.
int run_viewer();

}  // namespace bestiary::tools
