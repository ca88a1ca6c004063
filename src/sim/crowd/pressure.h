// The overlaps between bodies, many at a time.
#pragma once

#include <cstddef>

#include "sim/crowd/grid.h"

namespace bestiary {

// Adds what the bodies of `others`, whose radius is at most `widest`, do to those of `grid` from `begin` to `end`.
// The two grids may be one. A body feels none that is less than half as wide as itself.
void add_pressures(Grid& grid, std::size_t begin, std::size_t end, const Grid& others, std::int32_t widest);

}  // namespace bestiary
