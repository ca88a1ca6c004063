// Stand-ins for what a player talks to.
#pragma once

#include <algorithm>
#include <deque>

#include <bestiary/threads.h>

#include "host/desktop/soft_display.h"
#include "platform/audio.h"
#include "platform/window.h"
#include "sim/state/simulation.h"

namespace bestiary::test {

using namespace host;

// A window whose clock and devices the test controls.
class FakeWindow : public Window, public PixelSurface {
public:
    Size pixels() const override { return size; }
    std::chrono::nanoseconds now() const override { return clock; }
    KeyboardLayout keyboard_layout() const override { return layout; }
    void set_icon(const Picture& picture) override { icon_corner = *static_cast<const Color*>(picture.rgba); }
    void toggle_full_screen() override { is_full = !is_full; }
    bool is_full_screen() const override { return is_full; }
    void capture_mouse(bool captures) override { has_mouse = captures; }
    void hide_cursor(bool hides) override { is_cursor_hidden = hides; }

    std::optional<WindowEvent> poll() override {
        if (events.empty() || events.front().first > clock) return std::nullopt;
        const WindowEvent event = events.front().second;
        events.pop_front();
        return event;
    }

    void show(const Picture& picture) override {
        destination = picture.destination;
        shown = Image(picture.size);
        std::copy_n(static_cast<const Color*>(picture.rgba), shown.pixels.size(), shown.pixels.begin());
    }

    Size size{64, 64};
    Color icon_corner;
    KeyboardLayout layout{};
    bool is_cursor_hidden = false;
    bool has_mouse = false;
    bool is_full = false;
    std::chrono::nanoseconds clock{};
    std::deque<std::pair<std::chrono::nanoseconds, WindowEvent>> events;
    Rect destination;
    Image shown;
    std::unique_ptr<Workers> workers = make_thread_pool(1);
    SoftDisplay display{*this, *workers};
};

// What has been asked of an Audio.
struct FakeAudio {
    std::vector<Cue> cues;
    std::vector<Music> music;
    int opened = 0;

    auto opener() {
        struct Fake : Audio {
            explicit Fake(FakeAudio& listening) : ear(listening) {}
            void play(const Cue& cue) override { ear.cues.push_back(cue); }
            void set_music(const Music& wanted) override { ear.music.push_back(wanted); }
            bool replace(const std::vector<SoundFile>& /*files*/, const Music& wanted) override {
                ear.music.push_back(wanted);
                return true;
            }
            FakeAudio& ear;
        };
        return [this](const std::vector<SoundFile>&) -> std::unique_ptr<Audio> {
            ++opened;
            return std::make_unique<Fake>(*this);
        };
    }
};

// It will lead the events of the next step.
inline void inject(World& world, const Event& event) {
    const_cast<Simulation&>(simulation_of(world)).events.push_back(event);
}

}  // namespace bestiary::test
