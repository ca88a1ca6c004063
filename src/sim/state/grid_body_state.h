// What a grid body remembers from tick to tick.
#pragma once

#include <cstdint>

#include <bestiary/math.h>

#include "sim/layer.h"

namespace bestiary::sim {

// Clockwise.
enum class GridDirection : std::uint8_t { none, right, down, left, up };

struct GridBodyState {
    GridDirection course = GridDirection::none;  // Of the step that it is taking; none in the middle of a tile.
    GridDirection next =
        GridDirection::none;  // Where its rules want to go from the end of that step. It lasts one tick.
    GridDirection latest = GridDirection::none;   // The direction that its player pressed last.
    std::uint8_t memory = 0;                      // Ticks for which that counts as held.
    GridDirection stopped = GridDirection::none;  // The way that it could not go in the last tick.
    std::uint8_t unused = 0;
    std::int16_t twist = 0;  // In the first person: how far mouse and stick have got towards a quarter turn.
};

using bestiary::angle_of;
using bestiary::unit_vector;

constexpr GridDirection quarter_of(Angle angle) {
    return static_cast<GridDirection>((angle.raw + 8192) / 16384 % 4 + 1);
}
constexpr Angle angle_of(GridDirection way) {
    return {static_cast<std::uint16_t>((static_cast<int>(way) - 1) * 16384)};
}

constexpr GridDirection turned(GridDirection way, int quarters) {
    return way == GridDirection::none ? way
                                      : static_cast<GridDirection>((static_cast<int>(way) - 1 + quarters) % 4 + 1);
}

constexpr Vec2 unit_vector(GridDirection way) {
    using enum GridDirection;
    return {way == right ? 1 : way == left ? -1 : 0, way == down ? 1 : way == up ? -1 : 0};
}

constexpr bool is_across(GridDirection a, GridDirection b) {
    return a != GridDirection::none && (b == turned(a, 1) || b == turned(a, 3));
}

}  // namespace bestiary::sim
