/// The kinds of input device. They decide how `{key(jump)}` in a text is drawn, and never change the simulation.
#pragma once

#include <array>
#include <cstdint>

namespace bestiary {

/// `keyboard` includes the mouse. The three gamepads differ only in the names of their buttons, and a gamepad of any
/// other make counts as `xbox`.
enum class Device : std::uint8_t { keyboard, xbox, playstation, nintendo, touch };

constexpr bool is_pad(Device device) { return device != Device::keyboard && device != Device::touch; }

/// The character that each key types without Shift, or 0 where that is not known. The index is the key's USB usage
/// code, which SDL calls its scancode. An unknown key is taken to be that of a US keyboard.
using KeyboardLayout = std::array<char32_t, 57>;

}  // namespace bestiary
