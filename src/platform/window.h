// A place to show pictures, with the devices and the clock that go with it.
#pragma once

#include <chrono>
#include <memory>
#include <optional>
#include <string>

#include <bestiary/error.h>
#include <bestiary/math.h>

#include "core/buttons.h"

namespace bestiary {

struct WindowEvent {
    enum class Type { button_down, button_up, stick, pointer, focus_lost, pad_gone, quit };

    Type type = Type::quit;
    Button button{};
    Stick stick{};
    float value = 0;  // Of a stick, from -1 to 1.
    int pad = 0;      // Gamepads count from 0, and keep their number while they stay plugged in.
    Point pixel;      // For the pointer and its buttons, in the window's own pixels.
};

struct Picture {
    const void* rgba = nullptr;
    Size size;
    Rect destination;  // In the window's own pixels. The rest is black.
    bool smooth = false;
};

class Window {
public:
    virtual ~Window() = default;

    // On a high-DPI screen this is more than the size that the desktop gives it.
    virtual Size pixels() const = 0;
    virtual std::optional<WindowEvent> poll() = 0;
    virtual std::chrono::nanoseconds now() const = 0;
    // Returns when it is time for the next picture.
    virtual void show(const Picture& picture) = 0;
    virtual void toggle_full_screen() = 0;
};

// It opens at the largest whole multiple of `size` that suits the desktop.
Result<std::unique_ptr<Window>> open_window(const std::string& title, Size size);

}  // namespace bestiary
