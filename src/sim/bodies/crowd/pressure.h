// The SIMD kernels of crowd separation: one sums the overlaps between bodies, and one applies those pushes to their
// steps.
#pragma once

#include <array>
#include <cstddef>

#include "sim/collision/spatial_hash.h"
#include "sim/state/packed.h"

namespace bestiary::sim {

// Adds the pushes from the bodies of `others` to the bodies of `hash` from index `begin` up to `end`, which is
// excluded and at most a chunk further on. `widest` is the largest radius in `others`, in the raw units of Fixed. A
// body ignores any that is less than half as wide as itself. If the two hashes are the same, the sums start again from
// 0, so that call comes first.
void add_pressures(SpatialHash& hash, std::size_t begin, std::size_t end, const SpatialHash& others,
                   std::int32_t widest);

// The steps of up to a chunk of bodies, as arrays for SIMD, in the raw units of Fixed.
struct CrowdSteps {
    using Column = std::array<std::int32_t, chunk_size>;

    struct Axis {
        Column walk;  // Out: the step that the body's crowd allows.
        Column push;  // In: the sum of its overlaps. Out: how far it is pushed.
    };

    const std::int32_t* positions;  // In: where the bodies are, as `packed` gives them.
    const std::int32_t* walks;      // In: the steps that they want, in the same form.
    Axis across;
    Axis down;
    Column crowding;
    PackedVectors ends;  // Out: where each body gets to if nothing is in its way.
    // Out: the indices of the steps that take a body onto another tile or past the level's edge.
    std::array<std::uint32_t, chunk_size> crossing;
    std::size_t crossing_count;
};

// What all bodies in one CrowdSteps have in common.
struct CrowdParams {
    struct Axis {
        std::int32_t first;  // The first and the last raw coordinate inside the body, relative to its position.
        std::int32_t last;
        std::int32_t level;  // The level's size along this axis.
    };

    std::int32_t jam;       // The sum of overlaps at which a body stops walking.
    std::int32_t furthest;  // The furthest that a body is pushed in one tick, along either axis.
    int tile;               // The size of a tile, in pixels.
    Axis across;
    Axis down;
};

// Slows each body by its crowding. One that is pushed against its walk also steps aside, towards the side to which it
// is pushed. A body that is pushed from straight ahead turns to its right.
void apply_pressures(CrowdSteps& steps, std::size_t count, const CrowdParams& params);

}  // namespace bestiary::sim
