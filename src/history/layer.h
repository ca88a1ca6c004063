// The layer `history`: saves, recordings, the timeline, and carrying a world over to new content.
#pragma once

#include "sim/layer.h"

// Names from the layers that it uses need no prefix, and its own names hide theirs.
namespace bestiary::history {
using namespace sim;
}  // namespace bestiary::history
