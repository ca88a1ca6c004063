// Decides which tick a world is at, what plays next, and in which version of the game.
//
// Seeking shows the past as it was. Playing, from wherever, uses the latest version.
#pragma once

#include <chrono>
#include <functional>
#include <optional>

#include <bestiary/recording.h>
#include <bestiary/tools/timeline.h>

#include "host/session.h"
#include "tools/inspector/ghosts.h"

namespace bestiary::tools {

class TimeMachine {
public:
    enum class Mode : std::uint8_t { live, stopped, replaying };

    TimeMachine(World& world, Session& session, std::function<void(World&)> after_tick);

    // The recording follows rewinds, and ends at the first change that it could not play again.
    Result<Done> record(const RecordingDef& def);
    Result<Done> finish();

    Mode mode() const { return mode_; }
    Timeline& timeline() { return *timeline_; }
    const Ghosts& ghosts() const { return ghosts_; }
    bool shows_older_version() const { return &game_of(world_.content()) != &game_of(latest_); }

    void stop();
    // With the known inputs up to their end; or if there are none, live.
    void resume();
    // Live from here. What followed is forgotten. It gives the input as the latest version numbers it.
    Input take_control(const Input& input);
    void replay_last_seconds();

    // It stops, and `travel` then takes it there, for about so long at a time.
    void head_for(std::int64_t tick);
    void travel(std::chrono::milliseconds patience);
    std::int64_t destination() const { return destination_.value_or(world_.tick()); }
    bool is_travelling() const { return destination_.has_value(); }

    // The next tick's input, or nothing if none is to be played. Step the world with it, and call `end_tick`.
    std::optional<Input> begin_tick(const Input& live);
    void end_tick();

    // A level that is cut short is still a level, but play must not be lost to it.
    std::optional<Problem> loses_the_players(const Content& content) const;
    void take_content(const Content& content);
    // Call after changing the world.
    void note_change();
    Result<Done> load(const std::filesystem::path& save);

    // What the player should be told, once.
    Problems take_warnings() { return std::exchange(warnings_, {}); }

private:
    struct Stretch {
        std::int64_t from = 0;
        std::int64_t to = -1;
    };

    Stretch stretch_to_replay() const;
    void renew_ghosts(Stretch stretch);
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
    std::int64_t stop_at_ = 0;
    Input playing_;
    bool has_travelled_ = false;  // Since play was last live.
    Stretch replayed_;
    Ghosts ghosts_;
    bool are_ghosts_of_last_edit_ = false;
    std::optional<Recorder> recorder_;
    std::filesystem::path recorded_file_;
    Result<Done> recorded_ = Done{};
    Problems warnings_;
};

}  // namespace bestiary::tools
