// A window with its devices and clock, and the two ways of putting pictures in it.
#pragma once

#include <chrono>
#include <memory>
#include <optional>
#include <string>

#include <bestiary/error.h>
#include <bestiary/math.h>

#include "core/buttons.h"
#include "platform/layer.h"

namespace bestiary::platform {

struct WindowEvent {
    enum class Type { button_down, button_up, stick, pointer, focus_lost, hidden, pad_gone, motion, quit, wheel };

    Type type = Type::quit;
    Button button{};
    Stick stick{};
    // Of a stick, from -1 to 1; of a motion, how far to the right a captured mouse has gone; of the wheel, notches up.
    float value = 0;
    int pad = 0;  // Gamepads count from 0, and keep their number while they stay plugged in.
    Point pixel;  // For the pointer and its buttons, in the window's own pixels.
};

class Window {
public:
    virtual ~Window() = default;

    // On a high-DPI screen this is more than the size that the desktop gives it.
    virtual Size pixels() const = 0;
    virtual std::optional<WindowEvent> poll() = 0;
    virtual std::chrono::nanoseconds now() const = 0;
    virtual void toggle_full_screen() = 0;
    // A captured mouse has no pointer, and only its motion is told.
    virtual void capture_mouse(bool captures) = 0;
};

struct Picture {
    const void* rgba = nullptr;
    Size size;
    Rect destination;  // In the window's own pixels. The rest is black.
    bool smooth = false;
    const Picture* over = nullptr;  // Blended over it and the black, with straight alpha.
};

class PixelSurface {
public:
    virtual ~PixelSurface() = default;

    // Returns when it is time for the next picture.
    virtual void show(const Picture& picture) = 0;
};

// Has a current OpenGL ES 3 context.
class GlSurface {
public:
    virtual ~GlSurface() = default;

    // 0 while the context is lost. Each new one has another number, and none of the old one's objects.
    virtual int context() = 0;
    virtual void* function(const char* name) = 0;
    // On the desktop, it returns when it is time for the next picture.
    virtual void swap() = 0;
};

template <typename Surface>
struct WindowWith {
    std::unique_ptr<Window> window;
    std::unique_ptr<Surface> surface;
};

enum class GlUse {
    any,
    card_only,  // Fails where GL would be imitated in software.
    unseen,     // For pictures that are only read back. It needs no display.
};

// Each opens at the largest whole multiple of `size` that suits the desktop. A browser has only the second.
Result<WindowWith<PixelSurface>> open_pixel_window(const std::string& title, Size size);
Result<WindowWith<GlSurface>> open_gl_window(const std::string& title, Size size, GlUse use);

}  // namespace bestiary::platform
