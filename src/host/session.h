// Runs a game in a window or a web page. Each frame reads the input devices, plays the ticks that are due, draws the
// world and stores the game's saves and the values that it keeps. A game's folder, an exported program and a page all
// use this one class. `start_game` in <bestiary/play.h> makes the world that a new session plays.
#pragma once

#include <optional>
#include <utility>
#include <vector>

#include <bestiary/play.h>

#include "host/bindings.h"
#include "host/display.h"
#include "host/frame_clock.h"
#include "host/kept_file.h"
#include "host/level_slide.h"
#include "host/rebinding.h"
#include "host/saves/slot_writer.h"
#include "host/sound_cues.h"
#include "host/tick_runner.h"
#include "host/touch/touch_interface.h"
#include "platform/window.h"

namespace bestiary::host {

// Whether the topmost open screen has a menu, or is the prompt for a new key.
bool shows_menu(const World& world);

struct SessionDef {
    std::function<void(World&)> after_tick;  // The game's own C++, if it has any.
    bool overlay = false;                    // Whether the debug overlay is on at the start. F1 toggles it.
    OpenAudio open_audio;                    // Leave this empty for a silent session.
    Recording* replayed = nullptr;           // If set, the input comes from this recording and not from the devices.
    bool verify = false;                     // Stops the replay at the first tick that differs from the recording.
    bool fast_forward = false;               // Plays ticks for 100 ms in each frame, whatever the clock says.
    // If set, an autosave calls this function, which must arrange a later call to `Session::save_kept`. A browser
    // needs it, because it grants the lock on its storage asynchronously.
    std::function<void()> request_save;
    // A list that the display draws over each frame, at the window's own resolution. If it is set and the window is a
    // touch screen, the interface goes there, at a size for fingers.
    DrawList* front = nullptr;
    // If set, it is asked before each frame is shown, because a web page may still be downloading the art. While it
    // returns false, nothing is shown and no tick is played. `old_list` is the other picture of a slide, or null.
    std::function<bool(const DrawList& list, const DrawList* old_list)> has_art;
};

class Session {
public:
    // The world, the window and the display must outlive the session.
    Session(World& world, Window& window, Display& display, SessionDef def);

    // Starts to record the input, if `def` names a file. Call it before the first tick.
    Result<Done> record(const RecordingDef& def) { return runner_.record(def); }
    // Runs one whole frame. Returns false once the player has quit, the replay is over, or the display has failed.
    bool frame();
    // Saves the game, stores the kept values and closes the recording. Fails if the display or the recording failed, or
    // if a verified replay differed.
    Result<Done> finish();

    // Kept values are the variables that a game stores between runs, such as a high score. A session stores none, and
    // no save slot, until this is called. `data` is as in StartOptions.
    void start_saving_kept(const std::filesystem::path& data = {});
    // Saves the game as closing it does, and waits until every save is stored.
    void save_as_if_closed();
    // Null if the session stores no saves.
    SlotWriter* slots() { return slots_ ? &*slots_ : nullptr; }
    // Stores no more saves, not even at the end, until `resume_saving_slots`. Both are for a page, which has no `data`.
    void stop_saving_slots() { slots_.reset(); }
    void resume_saving_slots() { slots_.emplace(world_, std::filesystem::path()); }
    // Stores the kept values now, if they have changed.
    void save_kept();
    // Until `unfreeze_kept`, the session stores the values as they are now and ignores the world's. Call it before a
    // rewind, so that looking at the past does not take back a high score. Meanwhile it stores no save.
    void freeze_kept();
    // Follows the world's values again. If `was_rewound`, the jump from the frozen values to the world's was not made
    // by play, so it is not stored.
    void unfreeze_kept(bool was_rewound);
    // The frozen values if there are any, and otherwise the world's.
    Kept kept() const { return frozen_ ? frozen_->values : world_.kept(); }

    // Which device each player used last. `players[0]` is `Device::touch` while a phone is played by touch.
    const DevicesInUse& devices() const { return bindings_.devices; }
    // Whether a key is bound to an action, or the player is being asked for a new key.
    bool wants(Button key) const;

    // Returns the viewport that fits the game to the whole window, with no room left for the panels of a tool.
    Viewport window_viewport() const;

    // The public functions below are the steps of `frame`, for a caller such as the inspector that chooses which ticks
    // to play and draws over the game. Those that return a bool return false when the session should end.
    bool handle(const WindowEvent& event, const Viewport& viewport);
    // Returns the devices' input for the next tick, and clears the presses in it.
    Input take_input();
    // Plays one tick and its sounds. A tick that is being played again, and so is not live, changes no setting.
    bool play(const Input& input, bool is_live);
    // Stores the kept values if they have changed, at most once a second, and any new save. See also
    // `SessionDef::request_save`.
    void autosave();
    // Captures the mouse if that is allowed, the game binds its motion and no menu is open. Otherwise releases it.
    // It also hides the system's cursor, if that is allowed and the game draws its own.
    void update_mouse_capture(bool is_allowed);
    // Builds the draw list. `between` is the fraction of a tick, from 0 to 1, by which positions are interpolated.
    DrawList& draw(const Viewport& viewport, float between);
    // Presents the draw list, with the picture `over` on top of it unless that is null.
    bool show(const Viewport& viewport, const Picture* over);

private:
    struct FrozenKept {
        Kept values;
        Content content;  // The version of the game that the values belong to.
    };

    const Game& kept_game() const { return game_of(frozen_ ? frozen_->content : world_.content()); }
    bool saves_before_quitting();
    void forward_events();
    bool awaits_binding() const;
    void finish_rebinding(Button button, Device device);
    void change_settings(const Event& event);
    void toggle_full_screen();
    void store_settings(Kept settings);
    void update_devices();
    float shown_darkness();
    Viewport draw_for_window(const Viewport& usual, float between);
    DrawOptions prepare_frame(const Viewport& viewport, float between);
    bool run_due_ticks();
    void reload_sounds_and_icon();
    void update_title();

    const World& world_;
    Window& window_;
    Display& display_;
    SessionDef def_;
    TickRunner runner_;
    FrameClock clock_;
    bool warned_about_recording_ = false;
    std::string title_ = world_.content().name();

    std::vector<PointedEvent> pending_;    // Events that `bindings_` has not been given yet.
    bool has_backlog_ = false;             // Whether `forward_events` last had to leave events pending.
    bool has_paused_for_absence_ = false;  // Whether hiding the window pressed pause after the player's last press.
    std::optional<TouchInterface> touch_;  // Set if the last frame was drawn for a touch screen.
    Bindings bindings_;
    std::optional<Point> mouse_;  // Where the mouse is in logical pixels, while it is over the game's picture.
    std::chrono::nanoseconds pad_notice_end_{};  // When the notice about an unmapped gamepad goes away.

    Kept settings_;  // The stored values. The bindings and full screen are here, and not in the game's variables.
    std::optional<detail::ReboundControls> rebound_;
    std::optional<Content> rebound_content_;  // The content that `rebound_` is up to date for.
    std::optional<ButtonBinding> wanted_;     // The action and the player that the prompt asks about.

    std::optional<float> darkness_;  // How dark the last frame was.
    std::chrono::nanoseconds darkness_time_{};

    std::optional<KeptSaver> saver_;
    std::optional<FrozenKept> frozen_;
    std::optional<SlotWriter> slots_;
    std::chrono::nanoseconds save_notice_end_{};  // When the notice about a failed save goes away.

    std::optional<Content> content_;        // The content that the sounds and the icon were last updated for.
    std::optional<Content> audio_content_;  // Owns the sounds that `cues_` points into.
    std::optional<SoundCues> cues_;

    DrawList list_;
    Size view_;          // The logical size of the last frame.
    float between_ = 1;  // The moment that the last frame was drawn for.
    LevelSlide slide_;
    bool awaits_art_ = false;      // Whether `SessionDef::has_art` held back the last frame.
    Result<Done> shown_ = Done{};  // The display's result for the last frame.
};

}  // namespace bestiary::host
