// Tests the real SDL window's input events, using one of SDL's virtual gamepads.
#include <SDL.h>
#include <gtest/gtest.h>

#include "platform/window.h"

namespace bestiary {

using namespace platform;

namespace {

// Takes all of a frame's events, as the frame loop does: SDL holds back later ones until then.
std::optional<WindowEvent> next_of(Window& window, WindowEvent::Type type) {
    std::optional<WindowEvent> found;
    while (const std::optional<WindowEvent> event = window.poll()) {
        if (event->type == type && !found) found = event;
    }
    return found;
}

TEST(Gamepad, PluggedInDuringPlayItSendsButtonsAndSticksByTheirNames) {
    SDL_setenv("SDL_VIDEODRIVER", "dummy", 1);
    SDL_SetHint(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, "1");
    const WindowWith<PixelSurface> opened = open_pixel_window("test", {64, 64}).or_exit();
    Window* window = opened.window.get();
    const int device = SDL_JoystickAttachVirtual(SDL_JOYSTICK_TYPE_GAMECONTROLLER, SDL_CONTROLLER_AXIS_MAX, 15, 0);
    ASSERT_GE(device, 0) << SDL_GetError();
    next_of(*window, WindowEvent::Type::quit);
    SDL_Joystick* pad = SDL_JoystickFromInstanceID(SDL_JoystickGetDeviceInstanceID(device));
    ASSERT_NE(pad, nullptr);

    for (const auto& [button, name] :
         {std::pair{SDL_CONTROLLER_BUTTON_X, "pad.x"}, {SDL_CONTROLLER_BUTTON_DPAD_RIGHT, "pad.right"}}) {
        SDL_JoystickSetVirtualButton(pad, button, SDL_PRESSED);
        SDL_JoystickUpdate();
        EXPECT_EQ(next_of(*window, WindowEvent::Type::button_down).value().button, find_button(name));
    }
    SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_LEFTY, -32768);
    SDL_JoystickUpdate();
    const WindowEvent tilt = next_of(*window, WindowEvent::Type::stick).value();
    EXPECT_EQ(tilt.stick, Stick::left_y);
    EXPECT_EQ(tilt.value, -1);

    SDL_JoystickDetachVirtual(device);
    EXPECT_TRUE(next_of(*window, WindowEvent::Type::pad_gone));
}

TEST(Keyboard, NamesAgreeWithTheWindowsCodes) {
    const std::vector<std::pair<const char*, SDL_Scancode>> ends_of_runs = {
        {"enter", SDL_SCANCODE_RETURN},  {"backslash", SDL_SCANCODE_BACKSLASH}, {"slash", SDL_SCANCODE_SLASH},
        {"up", SDL_SCANCODE_UP},         {"num-0", SDL_SCANCODE_KP_0},          {"left-alt", SDL_SCANCODE_LALT},
        {"right-alt", SDL_SCANCODE_RALT}};
    for (const auto& [name, code] : ends_of_runs) EXPECT_EQ(find_button(name), static_cast<Button>(code)) << name;
}

}  // namespace
}  // namespace bestiary
