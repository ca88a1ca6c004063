// Gives SIMD kernels the values of a column for a list of slots, side by side in memory.
#pragma once

#include <algorithm>
#include <array>
#include <cstring>
#include <span>

#include "sim/state/chunks.h"

namespace bestiary::sim {

// The most lanes that a kernel's vectors have. A kernel may read up to the next multiple of this.
inline constexpr std::size_t widest_vector = 16;

// The raw x and y of each of up to a chunk of vectors, in turn. Unlike an array of Vec2, it costs nothing to make.
struct PackedVectors {
    std::array<std::int32_t, 2 * chunk_size> parts;

    Vec2 operator[](std::size_t index) const {
        Vec2 vector;
        std::memcpy(static_cast<void*>(&vector), &parts[2 * index], sizeof vector);
        return vector;
    }
    void set(std::size_t index, Vec2 vector) { std::memcpy(&parts[2 * index], &vector, sizeof vector); }
    void clear_spare_lanes(std::size_t count) {
        for (; count % widest_vector != 0; ++count) set(count, {});
    }
};

// Whether slots in rising order follow each other with no gap, as those of creatures that were spawned together do.
inline bool are_consecutive(std::span<const Slot> slots) { return slots.back() - slots.front() + 1 == slots.size(); }

// Returns the parts of these slots' vectors. They are in the column itself if they can be, and otherwise in `spare`.
inline const std::int32_t* packed(const std::vector<Vec2>& column, std::span<const Slot> slots, PackedVectors& spare) {
    if (are_consecutive(slots) && slots.size() % widest_vector == 0) return &column[slots.front()].x.raw;
    const Vec2* const values = column.data();
    for (std::size_t i = 0; i < slots.size(); ++i) spare.set(i, values[slots[i]]);
    spare.clear_spare_lanes(slots.size());
    return spare.parts.data();
}

}  // namespace bestiary::sim
