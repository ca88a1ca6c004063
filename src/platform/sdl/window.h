// Implements Window with SDL. Both the OpenGL surface and the pixel surface draw in an SdlWindow.
#pragma once

#include <array>
#include <map>
#include <utility>

#include <SDL.h>

#include "platform/sdl/owned.h"
#include "platform/window.h"

namespace bestiary::platform {

Problem no_window(const std::string& why);

class SdlWindow final : public Window {
public:
    // Initialises SDL without opening the window, so that a surface can set its GL attributes before `open`.
    static Result<std::unique_ptr<SdlWindow>> start(bool needs_display);
    bool open(const std::string& title, Size size, Uint32 flags);
    SDL_Window* handle() const { return window_.get(); }

    Size pixels() const override;
    double display_scale() const override;
    std::optional<WindowEvent> poll() override;
    std::chrono::nanoseconds now() const override { return Clock::now().time_since_epoch(); }
    KeyboardLayout keyboard_layout() const override;
    void set_title(const std::string& title) override { SDL_SetWindowTitle(window_.get(), title.c_str()); }
    void set_icon(const Picture& icon) override;
    void toggle_full_screen() override;
    bool is_full_screen() const override;
    void capture_mouse(bool captures) override { SDL_SetRelativeMouseMode(captures ? SDL_TRUE : SDL_FALSE); }
    void hide_cursor(bool hides) override { SDL_ShowCursor(hides ? SDL_DISABLE : SDL_ENABLE); }

    // Limits the frame rate to about the display's. Vsync does not do so in a hidden window, and some drivers have no
    // vsync.
    void wait_for_refresh();
    // Whether the system has taken the graphics context away since the last call.
    bool take_device_reset() { return std::exchange(device_was_reset_, false); }

private:
    using Clock = std::chrono::steady_clock;

    struct Library {
        ~Library() { SDL_Quit(); }
    };

    // Converts from desktop units to physical pixels.
    Point in_pixels(int x, int y) const;
    std::optional<int> pad_index(const SDL_GameController* controller) const;
    std::optional<WindowEvent> from_pad(SDL_JoystickID id, WindowEvent event);
    void watch_if_unmapped(int device_index);
    std::optional<WindowEvent> translate(const SDL_Event& event);

    Library library_;
    Owned<SDL_Window, SDL_DestroyWindow> window_;
    Owned<SDL_Surface, SDL_FreeSurface> icon_;  // It is stored for when the window has to be opened again.
    std::array<Owned<SDL_GameController, SDL_GameControllerClose>, 8> pads_;
    // The joysticks that SDL has no mapping for. They are open only to notice that the player is trying one.
    std::map<SDL_JoystickID, Owned<SDL_Joystick, SDL_JoystickClose>> unmapped_pads_;
    Clock::time_point last_shown_;
    bool device_was_reset_ = false;
};

}  // namespace bestiary::platform
