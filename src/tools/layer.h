// The layer `tools`: what only a game's maker needs, and no exported game has.
#pragma once

#include "bake/layer.h"
#include "host/layer.h"

// Names from the layers that it uses need no prefix, and its own names hide theirs.
namespace bestiary::tools {
using namespace host;
using namespace baker;
}  // namespace bestiary::tools
