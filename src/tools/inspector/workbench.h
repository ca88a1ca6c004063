// Runs a game with the development tools: rewind, slow motion, quick saves, hot reload and the inspector panel. Each
// frame handles the tools' keys, plays the ticks that the TimeMachine asks for, and draws the panels over the game.
#pragma once

#include <bestiary/tools/workbench.h>

#include "tools/inspector/inspector.h"
#include "tools/inspector/notifications.h"
#include "tools/inspector/quick_save.h"
#include "tools/inspector/reloader.h"
#include "tools/inspector/screen_projection.h"

namespace bestiary::tools {

class Workbench {
public:
    // The world, the options, the window and the display must outlive the workbench.
    Workbench(World& world, const WorkbenchOptions& options, Window& window, Display& display, OpenAudio open_audio);

    Session& session() { return session_; }
    TimeMachine& machine() { return machine_; }
    // Runs one frame. Returns false once the player has quit or the display has failed.
    bool frame();
    Result<Done> finish();

private:
    // The layout of the window, in the window's pixels.
    struct Layout {
        int scale = 1;   // Window pixels per GUI pixel.
        Size game_area;  // The area that is left for the game.
        int bar_top = 0;
        Viewport viewport;
    };

    Layout lay_out() const;
    CreatureId selected() const { return inspector_ ? inspector_->selected() : CreatureId{}; }
    bool shows_bar() const { return inspector_ || is_slow_ || machine_.mode() != TimeMachine::Mode::live; }
    // Whether the game binds this button. The game's bindings take precedence over the tools' keys.
    bool is_bound_by_game(Button button) const;
    bool handle(const WindowEvent& event, const Layout& layout);
    void press(Button key);
    void quick_save();
    void quick_load(QuickSlot slot);
    void capture_test();
    void apply_reload();
    bool pass_time(std::chrono::nanoseconds passed);
    bool asks_for_control(const Input& live) const;
    bool play_tick(const Input& live);
    bool show(std::chrono::nanoseconds passed);
    void show_panels(ImVec2 corner, const ScreenProjection& projection);

    World& world_;
    const WorkbenchOptions& options_;
    Window& window_;
    Session session_;
    TimeMachine machine_;
    Gui gui_;
    Notifications notifications_;
    std::optional<Inspector> inspector_;
    std::optional<Button> clicked_;  // The key of a time bar button that was clicked. The next frame presses it.

    std::chrono::nanoseconds last_frame_;
    std::chrono::nanoseconds game_time_{};  // Real time, except that it runs slower in slow motion.
    FrameClock clock_{{}};
    bool is_slow_ = false;
    bool is_shift_held_ = false;
    std::optional<int> rewind_ticks_;  // How many ticks the rewind key has been held for, while it is held.
    Input last_live_;                  // The devices' input in the previous tick.
    bool has_quit_ = false;
    Reloader reloader_;
};

}  // namespace bestiary::tools
