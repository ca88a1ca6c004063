// One turn of a running game: read the devices, play the ticks that are due, show a picture.
#pragma once

#include <optional>
#include <utility>
#include <vector>

#include <bestiary/play.h>

#include "host/bindings.h"
#include "host/display.h"
#include "host/frame_clock.h"
#include "host/sound_cues.h"
#include "host/ticker.h"
#include "platform/window.h"

namespace bestiary::host {

bool shows_menu(const World& world);

struct FrameLoopDef {
    bool overlay = false;
    OpenAudio open_audio;           // Empty for silence.
    Recording* replayed = nullptr;  // It gives the input, in place of the devices.
    bool hurries = false;           // Plays as many ticks as it can, whatever the clock says.
};

class FrameLoop {
public:
    FrameLoop(Ticker& ticker, Window& window, Display& display, FrameLoopDef def);

    // False once the player has chosen to leave, a replay is over, or nothing can be shown.
    bool frame();
    // Fails if the display or the ticker did.
    Result<Done> finish();

    // The steps of `frame`, for a loop that decides for itself what to play and show. False is as above.
    bool handle(const WindowEvent& event, const Viewport& viewport);
    Input take_input();
    bool play(const Input& input);
    void hold_mouse(bool may);
    DrawList& draw(const Viewport& viewport, float between);
    bool show(const Viewport& viewport, const Picture* over);

private:
    void pass_on_events();
    bool play_ticks();
    void follow_sounds();

    Ticker& ticker_;
    const World& world_;
    Window& window_;
    Display& display_;
    FrameLoopDef def_;
    FrameClock clock_;
    std::vector<std::pair<WindowEvent, Viewport>> waiting_;  // For `bindings_`.
    bool has_backlog_ = false;
    Bindings bindings_;
    std::optional<Content> content_;   // Whose sounds were last looked at.
    std::optional<Content> sounding_;  // Whose sounds `cues_` point into.
    bool told_of_recording_ = false;
    std::optional<SoundCues> cues_;
    DrawList list_;
    Result<Done> shown_ = Done{};
};

}  // namespace bestiary::host
