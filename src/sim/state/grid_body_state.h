// Defines the state of a grid body, which moves from tile to tile in four directions, and helpers for those directions.
#pragma once

#include <cstdint>

#include <bestiary/math.h>

#include "sim/layer.h"

namespace bestiary::sim {

// The directions are in clockwise order.
enum class GridDirection : std::uint8_t { none, right, down, left, up };

struct GridBodyState {
    // The direction of the step that the body is taking. It is `none` while the body rests at the centre of a tile.
    GridDirection course = GridDirection::none;
    // Where the body's rules want to go after that step. It lasts for one tick.
    GridDirection next = GridDirection::none;
    GridDirection latest = GridDirection::none;   // The direction that the player pressed last.
    std::uint8_t memory = 0;                      // The input buffer: ticks for which `latest` still counts as held.
    GridDirection stopped = GridDirection::none;  // The direction in which the body was blocked in the last tick.
    std::uint8_t unused = 0;
    std::int16_t twist = 0;  // In the first-person view: the turning input gathered towards the next quarter turn.
};

using bestiary::angle_of;
using bestiary::unit_vector;

// Returns the direction that is nearest to the angle. It never returns `none`.
constexpr GridDirection quarter_of(Angle angle) {
    return static_cast<GridDirection>((angle.raw + 8192) / 16384 % 4 + 1);
}
constexpr Angle angle_of(GridDirection direction) {
    return {static_cast<std::uint16_t>((static_cast<int>(direction) - 1) * 16384)};
}

// Turns a direction clockwise by a number of quarter turns, which must not be negative.
constexpr GridDirection turned(GridDirection direction, int quarters) {
    return direction == GridDirection::none
               ? direction
               : static_cast<GridDirection>((static_cast<int>(direction) - 1 + quarters) % 4 + 1);
}

constexpr Vec2 unit_vector(GridDirection direction) {
    using enum GridDirection;
    return {direction == right ? 1 : direction == left ? -1 : 0, direction == down ? 1 : direction == up ? -1 : 0};
}

// Returns whether the directions are perpendicular.
constexpr bool is_across(GridDirection a, GridDirection b) {
    return a != GridDirection::none && (b == turned(a, 1) || b == turned(a, 3));
}

}  // namespace bestiary::sim
