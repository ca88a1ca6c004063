// Joins a frame loop to a real window, sound and the user's files.
#pragma once

#include <bestiary/play.h>

#include "host/display.h"
#include "platform/window.h"

namespace bestiary::host {

// A window with one of the two surfaces, and the display that draws on it.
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

// The default window has the name and shape of the game.
Result<GameWindow> open_game_window(const Content& content, RendererKind renderer, Workers& workers,
                                    const std::optional<WindowDef>& own = {});

Result<Done> replay_in_window(World& world, Recording& recording, const ReplayOptions& options);

}  // namespace bestiary::host
