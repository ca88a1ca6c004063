// Opens a desktop window with the OpenGL or the software renderer. windowed.cpp also implements `play`, which runs a
// Session in such a window.
#pragma once

#include <bestiary/play.h>

#include "host/display.h"
#include "platform/window.h"

namespace bestiary::host {

// An open window and the Display that draws in it. Only one of `gl` and `soft` has a window.
struct GameWindow {
    WindowWith<GlSurface> gl;
    WindowWith<PixelSurface> soft;
    std::unique_ptr<Display> display;

    Window& window() const { return gl.window ? *gl.window : *soft.window; }
};

struct WindowDef {
    std::string title;
    Size size;
};

// Unless `own` is given, the window takes its title and size from the game. The software renderer uses `workers`.
Result<GameWindow> open_game_window(const Content& content, RendererKind renderer, Workers& workers,
                                    const std::optional<WindowDef>& own = {});

Result<Done> replay_in_window(World& world, Recording& recording, const ReplayOptions& options);

}  // namespace bestiary::host
