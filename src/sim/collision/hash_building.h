// The SIMD kernels that build a spatial hash.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "sim/collision/spatial_hash.h"

namespace bestiary::sim {

// What a hash stores about one creature. It is sorted as one piece, so that it costs one cache miss in a large crowd.
struct HashEntry {
    std::int32_t x;
    std::int32_t y;
    std::int32_t radius;
    std::uint32_t slot;
};

// Writes the cell of each of `count` positions, and returns their bounds. Positions are as `packed` gives them, and
// `cells` needs the same spare room.
PositionBounds find_cells(const HashCells& table, const std::int32_t* positions, const std::int32_t* previous_positions,
                          std::size_t count, std::uint32_t* cells);
// Replaces each number by the sum of all up to it. The length must be a multiple of `widest_vector`.
void sum_in_place(std::span<std::uint32_t> numbers);
// Copies the entries into the hash's arrays.
void unpack_entries(const HashEntry* entries, std::size_t count, SpatialHash& hash);

}  // namespace bestiary::sim
