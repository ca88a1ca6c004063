#include "tools/inspector/time_machine.h"

#include <algorithm>

#include <bestiary/save.h>

#include "history/recording/renumbering.h"
#include "tools/scenarios/keep_moment.h"

namespace bestiary::tools {
namespace {

bool has_players(const Simulation& sim) {
    return std::ranges::any_of(sim.game->groups[players_group], [&](KindId kind) { return !sim.all(kind).empty(); });
}

}  // namespace

TimeMachine::TimeMachine(World& world, Session& session, std::function<void(World&)> after_tick)
    : world_(world), session_(session), after_tick_(std::move(after_tick)), latest_(world.content()) {
    timeline_.emplace(world, TimelineDef{after_tick_});
}

Result<Done> TimeMachine::record(const RecordingDef& def) {
    if (def.file.empty()) return Done{};
    Result<Recorder> recorder = Recorder::create(def, world_);
    if (!recorder) return recorder.problems();
    recorder_ = std::move(*recorder);
    recorded_file_ = def.file;
    return Done{};
}

Result<Done> TimeMachine::finish() { return recorder_ ? recorder_->finish() : recorded_; }

void TimeMachine::end_recording() {
    if (!recorder_) return;
    recorded_ = recorder_->finish();
    recorder_.reset();
    warnings_.push_back(
        {{recorded_file_.string()}, "the recording ends here, since it cannot hold an edit or a loaded game", true});
}

// Its digests are chained within each second, so that second is played again.
void TimeMachine::rewind_recording() {
    const std::int64_t now = world_.tick();
    if (!recorder_ || now == timeline_->last()) return;
    const std::int64_t kept = recorder_->rewind(now);
    if (kept < timeline_->first()) return end_recording();
    for (timeline_->seek(std::min(kept, now)); world_.tick() < now;) {
        playing_ = timeline_->input(world_.tick() + 1);
        world_.step(playing_);
        end_tick();
    }
}

void TimeMachine::go_live() {
    session_.unfreeze_kept(std::exchange(has_travelled_, false));
    mode_ = Mode::live;
}

void TimeMachine::stop() {
    session_.freeze_kept();
    mode_ = Mode::stopped;
}

void TimeMachine::resume() {
    stop();
    destination_.reset();
    stop_at_ = timeline_->last();
    if (world_.tick() >= stop_at_) return go_live();
    mode_ = Mode::replaying;
}

Input TimeMachine::take_control(const Input& input) {
    const Controls &old = game_of(world_.content()).controls, &now = game_of(latest_).controls;
    const Input renumbered = recording::Renumbering(old.actions, old.axes, now.actions, now.axes).input(input);
    destination_.reset();
    go_live();
    rewind_recording();
    timeline_->forget_future();
    ghosts_ = {};
    replayed_ = {};
    use_latest();
    return renumbered;
}

// One who has rewound to a decision wants to see a little of what came of it, too.
TimeMachine::Stretch TimeMachine::stretch_to_replay() const {
    const std::int64_t now = world_.tick();
    if (mode_ != Mode::live && now >= replayed_.from && now <= replayed_.to && replayed_.to <= timeline_->last())
        return replayed_;
    return {std::max(now - moment_ticks, timeline_->first()), std::min(now + 2 * ticks_per_second, timeline_->last())};
}

void TimeMachine::renew_ghosts(Stretch stretch) {
    const std::int64_t now = world_.tick();
    timeline_->seek(stretch.from);
    ghosts_ = trace_ghosts(world_, *timeline_, stretch.to);
    timeline_->seek(now);
    are_ghosts_of_last_edit_ = true;
}

void TimeMachine::replay_last_seconds() {
    replayed_ = stretch_to_replay();
    stop();
    has_travelled_ = true;
    destination_.reset();
    if (!are_ghosts_of_last_edit_ || ghosts_.from > replayed_.from || ghosts_.to < replayed_.to)
        renew_ghosts(replayed_);
    timeline_->seek(replayed_.from);
    use_latest();
    stop_at_ = replayed_.to;
    mode_ = Mode::replaying;
}

void TimeMachine::head_for(std::int64_t tick) {
    stop();
    has_travelled_ = true;
    destination_ = std::clamp(tick, timeline_->first(), timeline_->last());
}

void TimeMachine::travel(std::chrono::milliseconds patience) {
    const auto end = std::chrono::steady_clock::now() + patience;
    while (destination_) {
        timeline_->seek(std::min(*destination_, timeline_->reached() + ticks_per_second));
        if (world_.tick() >= *destination_) destination_.reset();
        if (std::chrono::steady_clock::now() >= end) return;
    }
}

std::optional<Input> TimeMachine::begin_tick(const Input& live) {
    if (mode_ == Mode::replaying && world_.tick() >= stop_at_) stop();
    if (mode_ == Mode::stopped) return std::nullopt;
    if (shows_older_version()) take_content(latest_);
    return playing_ = mode_ == Mode::live ? live : timeline_->input(world_.tick() + 1);
}

void TimeMachine::end_tick() {
    if (recorder_ && mode_ == Mode::live) recorder_->add(playing_, world_);
    if (recorder_ && recorder_->failed()) {
        recorded_ = recorder_->finish();
        recorder_.reset();
        warnings_.push_back({{recorded_file_.string()}, recorded_.problems().front().message, true});
    }
    if (after_tick_) after_tick_(world_);
    timeline_->add(playing_);
}

std::optional<Problem> TimeMachine::loses_the_players(const Content& content) const {
    if (!has_players(simulation_of(world_))) return std::nullopt;
    World trial(world_.content());
    trial.restore(world_.snapshot());
    // A level that begins afresh may spawn them in its first tick.
    if (change_content(trial, content) == CarriedOver::to_another_level) trial.step();
    if (has_players(simulation_of(trial))) return std::nullopt;
    const Node* map = simulation_of(trial).level().definition.find("map");
    return Problem{{map != nullptr ? map->text : "game.toml"},
                   "this version leaves no player in the level; put one back, or start the game again"};
}

void TimeMachine::take_content(const Content& content) {
    latest_ = content;
    are_ghosts_of_last_edit_ = false;
    // The change is about to replace what came next. What came before can be traced when it is wanted.
    if (world_.tick() < timeline_->last()) {
        const Stretch stretch = stretch_to_replay();
        renew_ghosts({stretch.from, std::max(stretch.to, world_.tick() + moment_ticks)});
    }
    use_latest();
}

void TimeMachine::use_latest() {
    if (!shows_older_version()) return;
    const CarriedOver how = change_content(world_, latest_);
    if (how != CarriedOver::exactly) end_recording();
    if (how == CarriedOver::to_another_level)
        warnings_.push_back({{}, "this level is no longer in the game, so another begins", true});
    timeline_->note_change();
}

void TimeMachine::note_change() {
    end_recording();
    timeline_->note_change();
}

Result<Done> TimeMachine::load(const std::filesystem::path& save) {
    World loaded(latest_);
    Result<Done> outcome = load_game(loaded, save, session_.kept());
    if (!outcome) return outcome;
    end_recording();
    world_.restore(loaded.snapshot());
    timeline_.emplace(world_, TimelineDef{after_tick_});
    take_control({});
    return outcome;
}

}  // namespace bestiary::tools
