#pragma once

#include "model/package.h"

namespace bestiary::model {

// Whether every index, size and time of a package from a stranger is in range. Its pixels need not be loaded yet.
bool is_valid(const Package& package);

}  // namespace bestiary::model
