#pragma once

#include <bestiary/math.h>

namespace bestiary::core {

// √(a × b), which never overflows; 0 if that is negative.
Fixed root_of_product(Fixed a, Fixed b);

}  // namespace bestiary::core
