// The keys, buttons and sticks that a game can bind, by the names that its files use.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace bestiary::core {

// A key is its USB usage code, which names a place on the keyboard whatever the layout.
enum class Button : std::uint16_t {
    escape = 41,
    backspace,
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
    first_mouse = 256,  // Left, middle, right.
    first_pad = 264,    // In the order of button_names().
    first_touch = 288,  // The on-screen button of each action.
};

enum class Stick : std::uint8_t { left_x, left_y, right_x, right_y, left_trigger, right_trigger, mouse_x, end };

constexpr Button offset(Button first, int by) { return static_cast<Button>(static_cast<int>(first) + by); }
constexpr bool is_on_pad(Button button) { return button >= Button::first_pad && button < Button::first_touch; }

std::optional<Button> find_button(std::string_view name);
std::vector<std::string> button_names();
std::vector<std::string> stick_names();

}  // namespace bestiary::core
