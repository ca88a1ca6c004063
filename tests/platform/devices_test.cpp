// Tests the real SDL window's input events, using one of SDL's virtual gamepads.
#include <SDL.h>
#include <gmock/gmock.h>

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

// A window, and a virtual joystick that is plugged in after it has opened.
class PluggedIn {
public:
    explicit PluggedIn(SDL_VirtualJoystickDesc description) {
        SDL_setenv("SDL_VIDEODRIVER", "dummy", 1);
        SDL_SetHint(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, "1");
        opened_ = open_pixel_window("test", {64, 64}).or_exit();
        description.version = SDL_VIRTUAL_JOYSTICK_DESC_VERSION;
        const int device = SDL_JoystickAttachVirtualEx(&description);
        next(WindowEvent::Type::quit);
        joystick = SDL_JoystickFromInstanceID(SDL_JoystickGetDeviceInstanceID(device));
    }

    std::optional<WindowEvent> next(WindowEvent::Type type) const {
        SDL_JoystickUpdate();
        return next_of(*opened_.window, type);
    }

    SDL_Joystick* joystick = nullptr;

private:
    WindowWith<PixelSurface> opened_;
};

TEST(Gamepad, ItsMakeComesWithEachPress) {
    for (const auto& [vendor, product, make] : {std::tuple<Uint16, Uint16, Device>{0x045e, 0x028e, Device::xbox},
                                                {0x054c, 0x0ce6, Device::playstation},
                                                {0x057e, 0x2009, Device::nintendo}}) {
        const PluggedIn pad({.type = SDL_JOYSTICK_TYPE_GAMECONTROLLER,
                             .naxes = 6,
                             .nbuttons = 15,
                             .vendor_id = vendor,
                             .product_id = product});
        SDL_JoystickSetVirtualButton(pad.joystick, SDL_CONTROLLER_BUTTON_A, SDL_PRESSED);
        EXPECT_EQ(pad.next(WindowEvent::Type::button_down).value().device, make);
        // Otherwise SDL would call a Nintendo pad's right button A, which a browser calls B.
        EXPECT_FALSE(SDL_GetHintBoolean(SDL_HINT_GAMECONTROLLER_USE_BUTTON_LABELS, SDL_TRUE));
    }
}

TEST(Gamepad, APaddleIsNotATrigger) {
    const PluggedIn pad({.type = SDL_JOYSTICK_TYPE_GAMECONTROLLER, .naxes = 6, .nbuttons = SDL_CONTROLLER_BUTTON_MAX});
    ASSERT_EQ(SDL_JoystickSetVirtualButton(pad.joystick, SDL_CONTROLLER_BUTTON_PADDLE1, SDL_PRESSED), 0);
    EXPECT_FALSE(pad.next(WindowEvent::Type::button_down));
}

TEST(Gamepad, OneWithNoMappingMovesNothingAndIsReportedWhenItIsTried) {
    testing::internal::CaptureStderr();
    const PluggedIn pad({.type = SDL_JOYSTICK_TYPE_FLIGHT_STICK, .naxes = 8, .nbuttons = 4, .name = "Odd stick"});
    EXPECT_THAT(testing::internal::GetCapturedStderr(), testing::HasSubstr(R"("Odd stick" has no mapping)"));
    ASSERT_EQ(SDL_JoystickSetVirtualAxis(pad.joystick, 2, -32768), 0);
    EXPECT_FALSE(pad.next(WindowEvent::Type::stick));
    SDL_JoystickSetVirtualButton(pad.joystick, 0, SDL_PRESSED);
    EXPECT_TRUE(pad.next(WindowEvent::Type::pad_unmapped));
}

TEST(Window, ItLeavesTheCompositorOn) {
    SDL_setenv("SDL_VIDEODRIVER", "dummy", 1);
    const WindowWith<PixelSurface> opened = open_pixel_window("test", {64, 64}).or_exit();
    EXPECT_FALSE(SDL_GetHintBoolean(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, SDL_TRUE));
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
