// One turn of a game in the workbench: its keys come first, then the time machine's ticks, then the panels.
#pragma once

#include <bestiary/tools/workbench.h>

#include "host/session.h"
#include "tools/inspector/gui.h"
#include "tools/inspector/inspector.h"
#include "tools/inspector/lens.h"
#include "tools/inspector/notices.h"
#include "tools/inspector/quick_save.h"
#include "tools/inspector/reloader.h"
#include "tools/inspector/time_machine.h"

namespace bestiary::tools {

class Workbench {
public:
    // The options must outlive it.
    Workbench(World& world, const WorkbenchOptions& options, Window& window, Display& display, OpenAudio open_audio);

    Session& session() { return session_; }
    TimeMachine& machine() { return machine_; }
    // As Session's.
    bool frame();
    Result<Done> finish();

private:
    // In the window's pixels.
    struct Panes {
        int scale = 1;
        Size stage;
        int bar_top = 0;
        Viewport viewport;
    };

    Panes lay_out() const;
    bool shows_bar() const { return inspector_ || is_slow_ || machine_.mode() != TimeMachine::Mode::live; }
    bool is_games_own(Button button) const;
    bool handle(const WindowEvent& event, const Panes& panes);
    void press(Button key);
    void quick_save();
    void quick_load(QuickSlot slot);
    void keep_as_test();
    void follow_files();
    bool pass_time(std::chrono::nanoseconds passed);
    bool asks_for_control(const Input& live) const;
    bool play_tick(const Input& live);
    bool show(std::chrono::nanoseconds passed);
    void show_panels(ImVec2 corner, const Lens& lens);

    World& world_;
    const WorkbenchOptions& options_;
    Window& window_;
    Session session_;
    TimeMachine machine_;
    Gui gui_;
    Notices notices_;
    std::optional<Inspector> inspector_;
    std::optional<Button> clicked_;  // What a button of the bar stands for, until the next frame.

    std::chrono::nanoseconds last_frame_;
    std::chrono::nanoseconds game_time_{};  // Slow motion slows it.
    FrameClock clock_{{}};
    bool is_slow_ = false;
    bool is_shift_held_ = false;
    std::optional<int> rewound_;  // While the key is held: for how many ticks it has been.
    Input last_live_;
    bool has_quit_ = false;
    Reloader reloader_;
};

}  // namespace bestiary::tools
