// Controls pausing, rewinding, replaying and hot reloading. It decides which tick the world is at, which input the next
// tick gets, and which version of the game plays it. Seeking shows the past as it was played, in the version of that
// time. Playing from any tick always uses the latest version.
#pragma once

#include <chrono>
#include <functional>
#include <optional>

#include <bestiary/recording.h>
#include <bestiary/tools/timeline.h>

#include "host/session.h"
#include "tools/debugger/ghosts.h"

namespace bestiary::tools {

class TimeMachine {
public:
    // In `live` mode the input comes from the player, and in `replaying` mode it comes from the timeline. `stopped` is
    // paused.
    enum class Mode : std::uint8_t { live, stopped, replaying };

    TimeMachine(World& world, Session& session, std::function<void(World&)> after_tick);

    // Starts to record, if `def` names a file. A rewind also rewinds the recording. The recording ends at the first
    // change that a replay could not reproduce, such as a loaded save, a change in the inspector, or an edit to
    // anything but pictures and sounds.
    Result<Done> record(const RecordingDef& def);
    // Finishes the recording, if there is one, and returns whether it was written.
    Result<Done> finish();

    Mode mode() const { return mode_; }
    Timeline& timeline() { return *timeline_; }
    const Ghosts& ghosts() const { return ghosts_; }
    bool shows_older_version() const { return &game_of(world_.content()) != &game_of(latest_); }

    void stop();
    // Replays the timeline's inputs up to their end, and pauses there. If the world is already at the end, play becomes
    // live.
    void resume();
    // Makes play live from the current tick, and discards the later ticks. Returns `input` with its actions and axes
    // renumbered for the latest version of the game.
    Input take_control(const Input& input);
    // Replays the last few seconds in the latest version, with ghosts: translucent copies of the creatures that show
    // what happened before the edit.
    void replay_last_seconds();

    // Pauses, and sets the tick that `advance_seek` seeks to.
    void seek_to(std::int64_t tick);
    // Seeks toward the destination for about `time_budget`, so that a long seek is spread over several frames.
    void advance_seek(std::chrono::milliseconds time_budget);
    std::int64_t destination() const { return destination_.value_or(world_.tick()); }
    bool is_seeking() const { return destination_.has_value(); }

    // Returns the next tick's input, or nothing if no tick should be played. The caller steps the world with it, and
    // then calls `end_tick`.
    std::optional<Input> begin_tick(const Input& live);
    void end_tick();

    // Returns a problem if switching to `content` would remove every player. A half-written level is still valid, and
    // loading it must not end the game in progress.
    std::optional<Problem> check_players_survive(const Content& content) const;
    // Switches to a new version of the game, after a hot reload.
    void reload(const Content& content);
    // Call this after changing the world outside a tick, so that the timeline can reproduce the change. It ends any
    // recording.
    void note_change();
    // Loads a saved game in the latest version, starts a new timeline from it, and makes play live.
    Result<Done> load(const std::filesystem::path& save);

    // Returns the warnings that have arisen since the last call.
    Problems take_warnings() { return std::exchange(warnings_, {}); }

private:
    // A range of ticks, including both ends.
    struct TickRange {
        std::int64_t from = 0;
        std::int64_t to = -1;
    };

    TickRange range_to_replay() const;
    void update_ghosts(TickRange range);
    void go_live();
    void use_latest();
    void rewind_recording();
    void end_recording();

    World& world_;
    Session& session_;
    std::function<void(World&)> after_tick_;
    Content latest_;
    std::optional<Timeline> timeline_;
    Mode mode_ = Mode::live;
    std::optional<std::int64_t> destination_;
    std::int64_t stop_at_ = 0;  // The tick at which a replay pauses.
    Input playing_;             // The input of the tick that is being played.
    bool has_seeked_ = false;   // Whether there has been a seek since play was last live.
    TickRange replayed_;        // The range that `replay_last_seconds` last played.
    Ghosts ghosts_;
    bool are_ghosts_of_last_edit_ = false;
    std::optional<Recorder> recorder_;
    std::filesystem::path recorded_file_;
    Result<Done> recorded_ = Done{};  // The outcome of a recording that has already ended.
    Problems warnings_;
};

}  // namespace bestiary::tools
