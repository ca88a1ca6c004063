#include "platform/sdl/window.h"

#include <algorithm>
#include <string_view>
#include <thread>

namespace bestiary::platform {
namespace {

using Type = WindowEvent::Type;

// Returns the largest whole multiple of `size` within 80% of the desktop, and at least `size` itself. But a game that
// is larger than the desktop is scaled down to 90% of it.
Size opening_size(Size size) {
    SDL_Rect desktop{0, 0, 1280, 720};
    SDL_GetDisplayUsableBounds(0, &desktop);
    const auto fitting = [&](double share) {
        return std::min(desktop.w * share / size.width, desktop.h * share / size.height);
    };
    const double scale = fitting(1) < 1 ? fitting(0.9) : std::max(1, static_cast<int>(fitting(0.8)));
    return {std::max(1, static_cast<int>(size.width * scale)), std::max(1, static_cast<int>(size.height * scale))};
}

Device make_of(SDL_GameController* controller) {
    switch (SDL_GameControllerGetType(controller)) {
        case SDL_CONTROLLER_TYPE_PS3:
        case SDL_CONTROLLER_TYPE_PS4:
        case SDL_CONTROLLER_TYPE_PS5: return Device::playstation;
        case SDL_CONTROLLER_TYPE_NINTENDO_SWITCH_PRO:
        case SDL_CONTROLLER_TYPE_NINTENDO_SWITCH_JOYCON_LEFT:
        case SDL_CONTROLLER_TYPE_NINTENDO_SWITCH_JOYCON_RIGHT:
        case SDL_CONTROLLER_TYPE_NINTENDO_SWITCH_JOYCON_PAIR: return Device::nintendo;
        default: return Device::xbox;
    }
}

}  // namespace

Problem no_window(const std::string& why) { return {{}, "cannot open a window: " + why}; }

Result<std::unique_ptr<SdlWindow>> SdlWindow::start(bool needs_display) {
    auto window = std::make_unique<SdlWindow>();
    // The click that gives the window focus also reaches the game.
    SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
    SDL_SetHint(SDL_HINT_WINDOWS_DPI_SCALING, "1");
    // Bypassing the compositor would switch off the whole desktop's transparency and vsync for as long as the window is
    // open.
    SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
    // `pad.a` is the bottom face button of every gamepad, as it is in a browser. A Nintendo pad has B printed on it.
    SDL_SetHint(SDL_HINT_GAMECONTROLLER_USE_BUTTON_LABELS, "0");
    if (SDL_Init(SDL_INIT_VIDEO) != 0) return no_window(SDL_GetError());
    if (!needs_display) return window;
    // With no display, SDL falls back to a window that nobody can see or close. That is an error unless the user asked
    // for it.
    const std::string_view driver = SDL_GetCurrentVideoDriver();
    if ((driver == "offscreen" || driver == "dummy") && SDL_getenv("SDL_VIDEODRIVER") == nullptr) {
        return no_window("there is no display");
    }
    SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER);  // If this fails, the keyboard and mouse still work.
    return window;
}

bool SdlWindow::open(const std::string& title, Size size, Uint32 flags) {
    const Size opening = opening_size(size);
    window_.reset(SDL_CreateWindow(title.c_str(), SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, opening.width,
                                   opening.height, flags | SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI));
    SDL_SetWindowIcon(window_.get(), icon_.get());
    SDL_StopTextInput();  // An input method would swallow held keys.
    return window_ != nullptr;
}

Size SdlWindow::pixels() const {
    Size size;
    SDL_GetWindowSizeInPixels(window_.get(), &size.width, &size.height);
    return {std::max(1, size.width), std::max(1, size.height)};
}

double SdlWindow::display_scale() const {
    int units = 0;
    SDL_GetWindowSize(window_.get(), &units, nullptr);
    return static_cast<double>(pixels().width) / std::max(1, units);
}

std::optional<WindowEvent> SdlWindow::poll() {
    for (SDL_Event event; SDL_PollEvent(&event) != 0;) {
        if (const std::optional<WindowEvent> translated = translate(event)) return translated;
    }
    return std::nullopt;
}

KeyboardLayout SdlWindow::keyboard_layout() const {
    KeyboardLayout layout{};
    for (std::size_t key = 0; key < layout.size(); ++key)
        layout[key] = static_cast<char32_t>(SDL_GetKeyFromScancode(static_cast<SDL_Scancode>(key)));
    return layout;
}

void SdlWindow::set_icon(const Picture& icon) {
    const auto [width, height] = icon.size;
    const Owned<SDL_Surface, SDL_FreeSurface> surface(SDL_CreateRGBSurfaceWithFormatFrom(
        const_cast<void*>(icon.rgba), width, height, 32, width * 4, SDL_PIXELFORMAT_RGBA32));  // SDL only reads them.
    icon_.reset(SDL_ConvertSurfaceFormat(surface.get(), SDL_PIXELFORMAT_RGBA32, 0));
    SDL_SetWindowIcon(window_.get(), icon_.get());
}

void SdlWindow::toggle_full_screen() {
    SDL_SetWindowFullscreen(window_.get(), is_full_screen() ? 0 : SDL_WINDOW_FULLSCREEN_DESKTOP);
}

bool SdlWindow::is_full_screen() const { return (SDL_GetWindowFlags(window_.get()) & SDL_WINDOW_FULLSCREEN) != 0; }

void SdlWindow::wait_for_refresh() {
    SDL_DisplayMode mode{};
    SDL_GetCurrentDisplayMode(SDL_GetWindowDisplayIndex(window_.get()), &mode);
    const int rate = mode.refresh_rate > 0 ? mode.refresh_rate : ticks_per_second;
    // This waits for only 90% of a refresh interval, so that a working vsync still sets the pace.
    std::this_thread::sleep_until(last_shown_ + std::chrono::microseconds(900'000 / rate));
    last_shown_ = Clock::now();
}

Point SdlWindow::in_pixels(int x, int y) const {
    Size points;
    SDL_GetWindowSize(window_.get(), &points.width, &points.height);
    const Size size = pixels();
    return {x * size.width / std::max(1, points.width), y * size.height / std::max(1, points.height)};
}

// Returns the controller's index in `pads_`. For null, it returns the first free index.
std::optional<int> SdlWindow::pad_index(const SDL_GameController* controller) const {
    const auto found =
        std::find_if(pads_.begin(), pads_.end(), [&](const auto& pad) { return pad.get() == controller; });
    return found == pads_.end() ? std::nullopt : std::optional(static_cast<int>(found - pads_.begin()));
}

std::optional<WindowEvent> SdlWindow::from_pad(SDL_JoystickID id, WindowEvent event) {
    SDL_GameController* controller = SDL_GameControllerFromInstanceID(id);
    const std::optional<int> pad = controller != nullptr ? pad_index(controller) : std::nullopt;
    if (!pad) return std::nullopt;
    event.pad = *pad;
    event.device = make_of(controller);
    if (event.type == Type::pad_gone) pads_[static_cast<std::size_t>(*pad)].reset();
    return event;
}

void SdlWindow::watch_if_unmapped(int device_index) {
    if (SDL_IsGameController(device_index) == SDL_TRUE) return;
    SDL_Joystick* joystick = SDL_JoystickOpen(device_index);
    if (joystick == nullptr) return;
    unmapped_pads_[SDL_JoystickInstanceID(joystick)].reset(joystick);
    const char* name = SDL_JoystickName(joystick);
    print({{.message = "the gamepad \"" + std::string(name != nullptr ? name : "") +
                       "\" has no mapping, so it does nothing; put one in the variable SDL_GAMECONTROLLERCONFIG",
            .warning = true}});
}

std::optional<WindowEvent> SdlWindow::translate(const SDL_Event& event) {
    const auto edge = [](Uint8 state) { return state == SDL_PRESSED ? Type::button_down : Type::button_up; };
    switch (event.type) {
        case SDL_QUIT: return WindowEvent{.type = Type::quit};
        case SDL_RENDER_DEVICE_RESET: device_was_reset_ = true; break;
        case SDL_WINDOWEVENT:
            if (event.window.event == SDL_WINDOWEVENT_MINIMIZED) return WindowEvent{.type = Type::hidden};
            if (event.window.event != SDL_WINDOWEVENT_FOCUS_LOST) break;
            return WindowEvent{.type = Type::focus_lost};
        case SDL_KEYDOWN:
        case SDL_KEYUP: {
            const auto key = static_cast<Button>(event.key.keysym.scancode);
            if (event.key.repeat != 0 || key >= Button::first_mouse) break;
            return WindowEvent{.type = edge(event.key.state), .button = key};
        }
        case SDL_MOUSEMOTION:
            // SDL reports a motionless pointer when the window opens under it. That must not select a menu item.
            if (event.motion.xrel == 0 && event.motion.yrel == 0) break;
            if (SDL_GetRelativeMouseMode() == SDL_TRUE)
                return WindowEvent{.type = Type::motion,
                                   .value = static_cast<float>(event.motion.xrel),
                                   .value_y = static_cast<float>(event.motion.yrel)};
            return WindowEvent{.type = Type::pointer, .pixel = in_pixels(event.motion.x, event.motion.y)};
        case SDL_MOUSEWHEEL: return WindowEvent{.type = Type::wheel, .value = event.wheel.preciseY};
        case SDL_MOUSEBUTTONDOWN:
        case SDL_MOUSEBUTTONUP:
            if (event.button.button > SDL_BUTTON_RIGHT) break;
            return WindowEvent{.type = edge(event.button.state),
                               .button = offset(Button::first_mouse, event.button.button - SDL_BUTTON_LEFT),
                               .pixel = in_pixels(event.button.x, event.button.y)};
        case SDL_JOYDEVICEADDED: watch_if_unmapped(event.jdevice.which); break;
        case SDL_JOYDEVICEREMOVED: unmapped_pads_.erase(event.jdevice.which); break;
        case SDL_JOYBUTTONDOWN:
            // Some mice and keyboards also appear as joysticks, so the notice waits until a button is pressed.
            if (!unmapped_pads_.contains(event.jbutton.which)) break;
            return WindowEvent{.type = Type::pad_unmapped};
        case SDL_CONTROLLERDEVICEADDED:
            if (const std::optional<int> free = pad_index(nullptr)) {
                pads_[static_cast<std::size_t>(*free)].reset(SDL_GameControllerOpen(event.cdevice.which));
            }
            break;
        case SDL_CONTROLLERDEVICEREMOVED: return from_pad(event.cdevice.which, {.type = Type::pad_gone});
        case SDL_CONTROLLERBUTTONDOWN:
        case SDL_CONTROLLERBUTTONUP:
            // SDL's later buttons, such as paddles, would have the numbers that the triggers have here.
            if (event.cbutton.button > SDL_CONTROLLER_BUTTON_DPAD_RIGHT) break;
            return from_pad(event.cbutton.which, {.type = edge(event.cbutton.state),
                                                  .button = offset(Button::first_pad, event.cbutton.button)});
        case SDL_CONTROLLERAXISMOTION:
            return from_pad(event.caxis.which,
                            {.type = Type::stick,
                             .stick = static_cast<Stick>(event.caxis.axis),
                             .value = std::max(-1.0F, static_cast<float>(event.caxis.value) / 32767)});
        default: break;
    }
    return std::nullopt;
}

}  // namespace bestiary::platform
