// Validates a Package that was read from a bundle, which may be damaged or hostile.
#pragma once

#include "model/package.h"

namespace bestiary::model {

// Returns whether every index, size and duration is in range. The atlas's pixels need not be loaded yet.
bool is_valid(const Package& package);

}  // namespace bestiary::model
