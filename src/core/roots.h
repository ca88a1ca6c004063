// Declares a square root that the engine needs and the public <bestiary/math.h> does not offer. math.cpp implements it.
#pragma once

#include <bestiary/math.h>

namespace bestiary::core {

// Returns √(a × b) without overflowing, or 0 if the product is negative.
Fixed root_of_product(Fixed a, Fixed b);
// Returns the square root, rounded down. That of a negative number is 0.
Number square_root(Number square);
// Returns the sine, to the nearest millionth.
Number sine_of_degrees(Number degrees);

}  // namespace bestiary::core
