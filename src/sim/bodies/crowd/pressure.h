// The overlaps between bodies and what they do to walks, many at a time.
#pragma once

#include <array>
#include <cstddef>

#include "sim/collision/spatial_hash.h"

namespace bestiary::sim {

// Adds what the bodies of `others`, whose radius is at most `widest`, do to those of `grid` from `begin` to `end`.
// The two grids may be one. A body feels none that is less than half as wide as itself.
void add_pressures(SpatialHash& grid, std::size_t begin, std::size_t end, const SpatialHash& others,
                   std::int32_t widest);

// Some bodies' steps, in the raw units of Fixed.
struct Strides {
    static constexpr std::size_t capacity = 512;
    using Column = std::array<std::int32_t, capacity>;

    struct Axis {
        Column position;
        Column walk;   // Goes in as it is wished, and comes out as the crowd allows.
        Column shove;  // Goes in as the pressure.
    };

    Axis across;
    Axis down;
    Column crowding;
    Column crosses;  // Comes out: not 0 if the step takes the body onto another tile or past the level's edge.
};

// What those bodies have in common.
struct Yielding {
    struct Axis {
        std::int32_t first;  // The body's edges, from its position. Both are within it.
        std::int32_t last;
        std::int32_t level;  // Its size.
    };

    std::int32_t jam;       // The crowding at which it stops walking.
    std::int32_t furthest;  // That it is shoved in a tick, along an axis.
    int tile;               // In pixels.
    Axis across;
    Axis down;
};

// Each turns aside by as much as it is slowed, towards where it is pushed; from dead ahead, to its right.
void yield_to_pressures(Strides& strides, std::size_t count, const Yielding& yielding);

}  // namespace bestiary::sim
