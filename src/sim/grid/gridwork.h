// What a grid body remembers from tick to tick.
#pragma once

#include <cstdint>

#include <bestiary/math.h>

namespace bestiary {

// Clockwise.
enum class Quarter : std::uint8_t { none, right, down, left, up };

struct Gridwork {
    Quarter course = Quarter::none;   // Of the step that it is taking; none in the middle of a tile.
    Quarter next = Quarter::none;     // Where its rules want to go from the end of that step. It lasts one tick.
    Quarter latest = Quarter::none;   // The direction that its player pressed last.
    std::uint8_t memory = 0;          // Ticks for which that counts as held.
    Quarter stopped = Quarter::none;  // The way that it could not go in the last tick.
    std::uint8_t unused = 0;
    std::int16_t twist = 0;  // In the first person: how far mouse and stick have got towards a quarter turn.
};

constexpr Quarter quarter_of(Angle angle) { return static_cast<Quarter>((angle.raw + 8192) / 16384 % 4 + 1); }
constexpr Angle angle_of(Quarter way) { return {static_cast<std::uint16_t>((static_cast<int>(way) - 1) * 16384)}; }

constexpr Quarter turned(Quarter way, int quarters) {
    return way == Quarter::none ? way : static_cast<Quarter>((static_cast<int>(way) - 1 + quarters) % 4 + 1);
}

constexpr Vec2 unit_vector(Quarter way) {
    using enum Quarter;
    return {way == right ? 1 : way == left ? -1 : 0, way == down ? 1 : way == up ? -1 : 0};
}

constexpr bool is_across(Quarter a, Quarter b) {
    return a != Quarter::none && (b == turned(a, 1) || b == turned(a, 3));
}

}  // namespace bestiary
