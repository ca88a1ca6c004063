// The interfaces for a window, its input events and its clock. A window shows frames through one of two surfaces: a
// PixelSurface takes finished pixels, and a GlSurface has an OpenGL context.
#pragma once

#include <chrono>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include <bestiary/devices.h>
#include <bestiary/error.h>
#include <bestiary/math.h>

#include "core/buttons.h"
#include "platform/layer.h"

namespace bestiary::platform {

// One event from the window or an input device. `type` decides which fields apply.
struct WindowEvent {
    enum class Type {
        button_down,
        button_up,
        stick,    // A gamepad's stick or trigger moved.
        pointer,  // The mouse pointer or a finger moved to `pixel`.
        focus_lost,
        hidden,    // The window was minimised. A web page also sends this when it loses the focus or the mouse.
        pad_gone,  // The gamepad `pad` was unplugged.
        motion,    // The mouse moved while it was captured.
        quit,
        wheel,
        device_used,   // The player is using `device`, although it may have pressed no button.
        pad_unmapped,  // The player is trying to use a gamepad whose buttons and sticks are not known.
    };

    Type type = Type::quit;
    Button button{};
    Stick stick{};
    // For `stick`, the position from -1 to 1. For `motion`, the pixels that a captured mouse moved to the right. For
    // `wheel`, the notches scrolled up.
    float value = 0;
    int pad = 0;                       // Gamepads count from 0, and keep their number while they stay plugged in.
    Point pixel;                       // For the pointer and its buttons, in the window's own pixels.
    Device device = Device::keyboard;  // The kind of device that the button or stick belongs to.
    float value_y = 0;                 // For `motion`, the pixels that the mouse moved down.
};

// A screen that is touched with fingers. All lengths are in the window's pixels.
struct TouchScreen {
    Size size;
    double pixels_per_point = 1;  // A point is what a browser calls a CSS pixel.
    Rect safe;                    // The part that no notch or rounded corner hides.
    // Where the on-screen joystick and buttons are during play. They are listed even while a menu hides them.
    std::vector<Rect> controls;
    std::vector<Rect>
        page_buttons;  // Whatever else lies over the game, also during a menu, such as a full-screen button.
};

// Pixels to show in the window. The struct does not own them.
struct Picture {
    const void* rgba = nullptr;
    Size size;
    Rect destination;               // In the window's pixels. The rest of the window is black.
    bool smooth = false;            // Scales with linear filtering in place of nearest-neighbour.
    const Picture* over = nullptr;  // If set, it is blended over the whole result with straight alpha.
};

class Window {
public:
    virtual ~Window() = default;

    // Returns the size in physical pixels. On a high-DPI screen this is larger than the size in desktop units.
    virtual Size pixels() const = 0;
    // Returns the physical pixels for each desktop unit, such as 1.25 at a display scale of 125 %.
    virtual double display_scale() const { return 1; }
    // Returns nothing unless the window is on a phone or a tablet, or is being touched.
    virtual std::optional<TouchScreen> touch_screen() const { return std::nullopt; }
    // Returns the next event, or nothing if none is waiting.
    virtual std::optional<WindowEvent> poll() = 0;
    // Returns the time on a monotonic clock.
    virtual std::chrono::nanoseconds now() const = 0;
    virtual KeyboardLayout keyboard_layout() const { return {}; }
    // A page's title and icon are a part of its HTML, so it ignores `set_title` and `set_icon`.
    virtual void set_title(const std::string& /*title*/) {}
    virtual void set_icon(const Picture& /*icon*/) {}
    virtual void toggle_full_screen() = 0;
    // Whether the next run should start in full screen. A page never can, so there this is always false.
    virtual bool is_full_screen() const { return false; }
    // While the mouse is captured, the pointer is hidden, and `motion` events replace `pointer` events.
    virtual void capture_mouse(bool captures) = 0;
    // Hides the system's mouse cursor while it is over the window, or shows it again.
    virtual void hide_cursor(bool /*hides*/) {}
};

class PixelSurface {
public:
    virtual ~PixelSurface() = default;

    // Presents the picture, and waits until the next frame is due.
    virtual void show(const Picture& picture) = 0;
};

// An OpenGL context that draws in the window, and is always current.
class GlSurface {
public:
    virtual ~GlSurface() = default;

    // Returns a number that identifies the context, or 0 while the context is lost. A restored context has a new
    // number, and none of the old one's GL objects.
    virtual int context() = 0;
    // Whether a GL call has failed for lack of memory, after which the context draws nothing that can be trusted.
    virtual bool is_out_of_memory() = 0;
    // Looks up a GL function. In a browser the functions are linked directly, and this returns null.
    virtual void* function(const char* name) = 0;
    // Presents the frame. On the desktop, this waits until the next frame is due.
    virtual void swap() = 0;
};

template <typename Surface>
struct WindowWith {
    std::unique_ptr<Window> window;
    std::unique_ptr<Surface> surface;
};

enum class GlUse {
    any,
    hardware_only,  // Fails if GL would be emulated in software.
    offscreen,      // For frames that are only read back. No display is needed.
};

enum class GlProfile {
    core,  // OpenGL 3.3 core, which desktop drivers have.
    es,    // OpenGL ES 3, which is all that many ARM boards have.
};

// Opens a window at the largest whole multiple of `size` that fits within 80% of the desktop, or else at `size` itself.
// A size that exceeds the whole desktop is scaled down. Browsers do not have this function.
Result<WindowWith<PixelSurface>> open_pixel_window(const std::string& title, Size size);
// Opens a window of the same size as `open_pixel_window` does, with OpenGL 3.3 core or, if that fails, OpenGL ES 3. In
// a browser, this uses the page's canvas.
Result<WindowWith<GlSurface>> open_gl_window(const std::string& title, Size size, GlUse use);
// Opens a window with this profile or not at all. Browsers do not have this function.
Result<WindowWith<GlSurface>> open_gl_window(const std::string& title, Size size, GlUse use, GlProfile profile);
// Gives a window from `open_gl_window` a surface that avoids the graphics card. Destroy its GlSurface first. Browsers
// do not have this function.
Result<std::unique_ptr<PixelSurface>> switch_to_pixels(Window& window);

}  // namespace bestiary::platform
