/// The players' input for one tick. A world's state depends only on its content, its seed and this input.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>

#include <bestiary/devices.h>
#include <bestiary/math.h>

namespace bestiary {

namespace detail {
struct ReboundControls;
}

inline constexpr int max_players = 4;
inline constexpr int max_actions = 32;
inline constexpr int max_axes = 8;

/// An input action, such as a button. These are built in; find one that a game adds with `Content::action`.
enum class Action : std::uint8_t { left, right, up, down, jump, attack, confirm, pause, strafe_left, strafe_right };
/// An analogue input. Positive is right for `move_x` and down for `move_y`, and movement adds each to the direction
/// that the actions `left` and `right`, or `up` and `down`, give. In a first-person game, a full `turn` (a stick) turns
/// the body at its turning speed, and a full `look` (a mouse) turns it by 45° in this one tick, at the default mouse
/// sensitivity. Find an axis that a game adds with `Content::axis`.
enum class Axis : std::uint8_t { move_x, move_y, turn, look };

/// What a player aims with. It decides the value of the rules' word `aim`.
enum class Aiming : std::uint16_t {
    none,     ///< The player's creature aims the way that it faces.
    pointer,  ///< It aims at `PlayerInput::pointer`.
    stick,    ///< It aims along `PlayerInput::aim`.
};

/// One player's input for one tick.
struct PlayerInput {
    static constexpr int axis_full = 1024;  ///< The value of an axis that is pushed all the way.

    // Each of these masks has one bit for each action. A press that is shorter than a tick sets its bit in both
    // `pressed` and `released`, but not in `held`.
    std::uint32_t held = 0;
    std::uint32_t pressed = 0;
    std::uint32_t released = 0;
    std::array<std::int16_t, max_axes> axes{};  ///< Each runs from `-axis_full` to `axis_full`.
    Point pointer;                              ///< The mouse or touch position, in logical screen pixels.
    std::uint32_t tapped = 0;                   ///< It is 1 if there was a click or tap at `pointer` in this tick.
    Aiming aiming = Aiming::none;               ///< What the player aimed with last.
    Angle aim;  ///< The direction on the screen in which the aiming stick was last pushed.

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
    /// Aims at a position in logical screen pixels, as a mouse does.
    void aim_at(Point at) {
        pointer = at;
        aiming = Aiming::pointer;
    }
    /// Aims in a direction on the screen, as a stick does.
    void aim_along(Angle direction) {
        aim = direction;
        aiming = Aiming::stick;
    }
    std::int16_t& axis(Axis which) { return axes[static_cast<std::size_t>(which)]; }
    std::int16_t axis(Axis which) const { return axes[static_cast<std::size_t>(which)]; }

    bool operator==(const PlayerInput&) const = default;
};

/// Every player's input for one tick.
struct Input {
    std::array<PlayerInput, max_players> players{};

    /// Call this after each step. It clears presses, releases and taps, and leaves held actions held.
    void next_tick() {
        for (PlayerInput& player : players) player.pressed = player.released = player.tapped = 0;
    }

    bool operator==(const Input&) const = default;
};

/// What the players are playing with. It is not part of their `Input`: only drawing reads it, through `DrawOptions`.
struct DevicesInUse {
    std::array<Device, max_players> players{};  ///< The device that each player used last.
    KeyboardLayout keyboard{};
    bool has_unmapped_pad = false;  ///< Shows the notice that a gamepad's buttons are not known.
    /// The bindings that the player has changed in the options screen. Only the engine's own window sets this.
    const detail::ReboundControls* rebound = nullptr;
    bool has_failed_save = false;  ///< Shows the notice that the game could not be saved.
    /// Where the mouse is at this moment, in logical screen pixels. The game's `cursor` is drawn there, so that it does
    /// not wait for the next tick. If it is not set, the cursor is drawn where the last tick's input aimed.
    std::optional<Point> mouse;
};

}  // namespace bestiary
