// The layer `tools`: what only a game's maker needs, and no exported game has.
#pragma once

#include "sim/layer.h"

namespace bestiary {

// The tools may use every layer. These namespaces are declared here, and their headers are not included, because some
// tools are built without them.
namespace baker {}
namespace draw {}
namespace history {}
namespace host {}
namespace importers {}
namespace language {}
namespace platform {}

// Names from the layers that it uses need no prefix, and its own names hide theirs.
namespace tools {
using namespace baker;
using namespace draw;
using namespace history;
using namespace host;
using namespace importers;
using namespace language;
using namespace platform;
using namespace sim;
}  // namespace tools

}  // namespace bestiary
