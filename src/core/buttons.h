// Lists the keys, buttons and sticks that a game can bind, with the names that its files use for them.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace bestiary::core {

// A key, mouse button, gamepad button or touch button. A key's value is its USB usage code (a scancode), which stands
// for a physical position on the keyboard, whatever the layout. Only the keys that the engine itself uses are named
// here.
enum class Button : std::uint16_t {
    first_letter = 4,  // The keys A to Z of a US keyboard start here.
    escape = 41,
    backspace,
    tab,
    f1 = 58,
    f2,
    f3,
    f4,
    f5,
    f6,
    f7,
    f8,
    f9,
    f10,
    f11,
    first_mouse = 256,  // The left, middle and right mouse buttons start here.
    first_pad = 264,    // The gamepad buttons start here, in the order of button_names().
    pad_start = first_pad + 6,
    left_trigger = first_pad + 15,  // A trigger is a Stick, and also a button that is held while it is pulled.
    right_trigger,
    first_touch = 288,  // The on-screen buttons start here, one for each action.
};

// An analogue input, in the order of stick_names(). `end` is their count.
enum class Stick : std::uint8_t {
    left_x,
    left_y,
    right_x,
    right_y,
    left_trigger,
    right_trigger,
    mouse_x,
    mouse_y,
    end
};

constexpr Button offset(Button first, int by) { return static_cast<Button>(static_cast<int>(first) + by); }
inline constexpr int letter_keys = 26;
constexpr bool is_letter_key(Button button) {
    return button >= Button::first_letter && button < offset(Button::first_letter, letter_keys);
}
constexpr bool is_mouse_motion(Stick stick) { return stick == Stick::mouse_x || stick == Stick::mouse_y; }
constexpr bool is_on_pad(Button button) { return button >= Button::first_pad && button < Button::first_touch; }

// Looks up a name such as "space" or "pad.a", ignoring case.
std::optional<Button> find_button(std::string_view name);
// Returns the name that `find_button` takes, or an empty one if the button has none.
std::string name_of(Button button);
std::vector<std::string> button_names();
std::vector<std::string> stick_names();

}  // namespace bestiary::core
