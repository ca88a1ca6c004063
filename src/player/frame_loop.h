// One turn of a running game: read the devices, play the ticks that are due, show a picture.
#pragma once

#include <memory>
#include <optional>

#include <bestiary/play.h>
#include <bestiary/renderer.h>

#include "platform/window.h"
#include "player/bindings.h"
#include "player/frame_clock.h"

namespace bestiary {

class FrameLoop {
public:
    FrameLoop(World& world, Window& window, PlayOptions options);

    // False once the player has chosen to leave.
    bool frame();

private:
    bool read_devices(const Viewport& viewport);
    void show(const Viewport& viewport);

    World& world_;
    Window& window_;
    PlayOptions options_;
    FrameClock clock_;
    Bindings bindings_;
    std::unique_ptr<Workers> workers_;
    std::optional<Content> drawn_content_;  // Keeps the renderer's atlas alive.
    std::optional<SoftRenderer> renderer_;
    DrawList list_;
    Image image_;
};

}  // namespace bestiary
