// One turn of a running game: read the devices, play the ticks that are due, show a picture.
#pragma once

#include <memory>
#include <optional>

#include <bestiary/play.h>
#include <bestiary/renderer.h>

#include "platform/window.h"
#include "player/bindings.h"
#include "player/frame_clock.h"
#include "player/sound_cues.h"
#include "player/ticker.h"

namespace bestiary {

struct FrameLoopDef {
    int threads = 0;
    bool overlay = false;
    OpenAudio open_audio;           // Empty for silence.
    Recording* replayed = nullptr;  // It gives the input, in place of the devices.
};

class FrameLoop {
public:
    FrameLoop(Ticker& ticker, Window& window, FrameLoopDef def);

    // False once the player has chosen to leave, or a replay is over.
    bool frame();

private:
    bool read_devices(const Viewport& viewport);
    bool tick();
    void follow_content();
    void show(const Viewport& viewport);

    Ticker& ticker_;
    const World& world_;
    Window& window_;
    FrameLoopDef def_;
    FrameClock clock_;
    Bindings bindings_;
    std::unique_ptr<Workers> workers_;
    std::optional<Content> content_;  // Keeps the atlas and the sounds alive.
    std::optional<SoftRenderer> renderer_;
    std::optional<SoundCues> cues_;
    DrawList list_;
    Image image_;
};

}  // namespace bestiary
