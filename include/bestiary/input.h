/// What the players do in one tick. Besides the content and the seed, nothing else affects a world.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include <bestiary/math.h>

namespace bestiary {

inline constexpr int max_players = 4;
inline constexpr int max_actions = 32;
inline constexpr int max_axes = 8;

/// The stock actions. A game's own follow them: see `Content::action`.
enum class Action : std::uint8_t { left, right, up, down, jump, attack, confirm, pause, strafe_left, strafe_right };
/// In the first person, `turn` is a share of the body's turning speed, and `look` a share of 45° in this one tick.
enum class Axis : std::uint8_t { move_x, move_y, turn, look };

struct PlayerInput {
    static constexpr int axis_full = 1024;

    // One bit for each action. A press shorter than a tick is both pressed and released, and not held.
    std::uint32_t held = 0;
    std::uint32_t pressed = 0;
    std::uint32_t released = 0;
    std::array<std::int16_t, max_axes> axes{};  ///< From `-axis_full` to `axis_full`.
    Point pointer;                              ///< In logical screen pixels.
    std::uint32_t tapped = 0;                   ///< 1 if the pointer went down there in this tick.

    static constexpr std::uint32_t bit(Action action) { return 1U << static_cast<unsigned>(action); }

    void press(Action action) {
        pressed |= bit(action) & ~held;
        held |= bit(action);
    }
    void release(Action action) {
        released |= bit(action) & held;
        held &= ~bit(action);
    }
    void tap(Point at) {
        pointer = at;
        tapped = 1;
    }
    std::int16_t& axis(Axis which) { return axes[static_cast<std::size_t>(which)]; }
    std::int16_t axis(Axis which) const { return axes[static_cast<std::size_t>(which)]; }

    bool operator==(const PlayerInput&) const = default;
};

struct Input {
    std::array<PlayerInput, max_players> players{};

    /// Call after each step: forgets presses, releases and taps, and keeps what is held.
    void next_tick() {
        for (PlayerInput& player : players) player.pressed = player.released = player.tapped = 0;
    }

    bool operator==(const Input&) const = default;
};

}  // namespace bestiary
