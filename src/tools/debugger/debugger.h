// Runs a game with the development tools that need no panel: rewind, slow motion, quick saves, hot reload and the
// selection of a creature. The desktop's workbench and the web editor each draw their own controls for it.
#pragma once

#include <bestiary/tools/workbench.h>

#include "tools/debugger/gizmos.h"
#include "tools/debugger/quick_save.h"
#include "tools/debugger/tick_monitor.h"
#include "tools/debugger/time_machine.h"

namespace bestiary::tools {

// The outcome of something that the user asked for. It has either a text or problems.
struct Notice {
    std::string text;
    bool is_refusal = false;
    Problems problems;
};

class Debugger {
public:
    // The world, the window and the display must outlive the debugger.
    Debugger(World& world, const PlayOptions& options, Window& window, Display& display, OpenAudio open_audio);

    World& world() { return world_; }
    Session& session() { return session_; }
    TimeMachine& machine() { return machine_; }
    bool is_slow() const { return is_slow_; }
    bool is_rewinding() const { return rewind_ticks_.has_value(); }
    // The fraction of a tick, from 0 to 1, by which to interpolate positions in this frame.
    float between() const { return machine_.mode() == TimeMachine::Mode::stopped ? 1 : clock_.between(); }

    // Watching ticks slows them a little, so there is a monitor only between these two calls.
    void start_inspecting();
    void stop_inspecting() { monitor_.reset(); }
    TickMonitor* monitor() { return monitor_ ? &*monitor_ : nullptr; }
    CreatureId selected() const { return monitor_ ? monitor_->watched : CreatureId{}; }
    // Collects the selected creature's recent history, unless the world is on its way to another tick. This may replay
    // the last seconds, so call it before drawing the world.
    void catch_up();

    // Whether the game binds this button. The game's bindings take precedence over the tools' keys.
    bool is_bound_by_game(Button button) const;
    // Call it for every event, so that it knows which keys are held. If the event is the press of a key that the game
    // does not bind, it returns that key, for `press`.
    std::optional<Button> read_key(const WindowEvent& event);
    // Does what Backspace or one of the keys from F3 to F9 does. It ignores any other key.
    void press(Button key);
    // Gives an event to the game. Returns false if the session should end.
    bool forward(const WindowEvent& event, const Viewport& viewport);

    // Switches to a new version of the game, or returns why the old one must play on.
    std::optional<Problem> reload(const Content& content);
    // Plays or rewinds the ticks that are due after this much real time. Returns false if the game has quit.
    bool pass_time(std::chrono::nanoseconds passed);
    // Returns the gizmos of the selected creature and the ghosts. See `make_gizmos`.
    Gizmos gizmos(ScreenProjection::Area game_area, DrawList& list) const;
    // Returns the notices that have arisen since the last call.
    std::vector<Notice> take_notices();

private:
    void quick_save();
    void quick_load(QuickSlot slot);
    bool asks_for_control(const Input& live) const;
    bool play_tick(const Input& live);

    World& world_;
    std::filesystem::path data_;
    Session session_;
    TimeMachine machine_;
    std::optional<TickMonitor> monitor_;
    std::vector<Notice> notices_;

    std::chrono::nanoseconds game_time_{};  // Real time, except that it runs slower in slow motion.
    FrameClock clock_{{}};
    bool is_slow_ = false;
    bool is_shift_held_ = false;
    std::optional<int> rewind_ticks_;  // How many ticks the rewind key has been held for, while it is held.
    Input last_live_;                  // The devices' input in the previous tick.
    bool has_quit_ = false;
};

}  // namespace bestiary::tools
