// The entry point of the viewer's web page, which `view --web` writes.
#pragma once

#include "tools/layer.h"

namespace bestiary::tools {

// Shows the page's bundle in the Viewer: the creature that the page's `creature` parameter names, or otherwise the
// levels. This returns only if it fails.
int run_viewer();

}  // namespace bestiary::tools
