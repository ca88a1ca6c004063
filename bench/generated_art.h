// Pictures and numbers for the workloads that have no input files.
#pragma once

#include <cstdint>

#include <bestiary/image.h>

#include "core/random.h"

namespace bestiary::bench {

using namespace core;

inline constexpr int sheet_cells = 8;

// 8 by 8 figures with soft edges, each filling about half of its cell.
Image figure_sheet(int cell);
Image opaque_ground(Size size);
Image soft_shadow(Size size);

class Dice {
public:
    int roll(int low, int high) { return static_cast<int>(random_between(random_bits(1, 0, rolls_++), low, high)); }

private:
    std::uint32_t rolls_ = 0;
};

constexpr int wrap(int value, int limit) { return (value % limit + limit) % limit; }

}  // namespace bestiary::bench
