// Validates a Package that was read from a bundle, which may be damaged or hostile.
#pragma once

#include "model/package.h"

namespace bestiary::model {

// Returns whether the indexes, sizes and durations in the package's tables are in range. The keys of its definitions
// are left for the compiler to check. The atlas's pixels need not be loaded yet.
bool is_valid(const Package& package);

}  // namespace bestiary::model
