#include "tools/debugger/time_machine.h"

#include <algorithm>

#include <bestiary/save.h>

#include "history/recording/renumbering.h"
#include "tools/scenarios/capture_scenario.h"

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
    const bool has_failed = recorder_->failed();
    recorded_ = recorder_->finish();
    recorder_.reset();
    warnings_.push_back({{recorded_file_.string()},
                         has_failed ? recorded_.problems().front().message
                                    : "the recording ends here, since it cannot hold an edit or a loaded game",
                         true});
}

// Cuts the recording back to the current tick. Its checksums are chained within each second, so it can be cut only at
// the start of a second, and the rest of that second is played and recorded again.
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
    session_.unfreeze_kept(std::exchange(has_seeked_, false));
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

// Returns the last few seconds and, after a rewind, the next two as well, so that the user sees the result of the
// moment that they rewound to. While the world is inside the range that was last replayed, that range is used again.
TimeMachine::TickRange TimeMachine::range_to_replay() const {
    const std::int64_t now = world_.tick();
    if (mode_ != Mode::live && now >= replayed_.from && now <= replayed_.to && replayed_.to <= timeline_->last())
        return replayed_;
    return {std::max(now - capture_ticks, timeline_->first()), std::min(now + 2 * ticks_per_second, timeline_->last())};
}

void TimeMachine::update_ghosts(TickRange range) {
    const std::int64_t now = world_.tick();
    timeline_->seek(range.from);
    ghosts_ = record_ghosts(world_, *timeline_, range.to);
    timeline_->seek(now);
    are_ghosts_of_last_edit_ = true;
}

void TimeMachine::replay_last_seconds() {
    replayed_ = range_to_replay();
    stop();
    has_seeked_ = true;
    destination_.reset();
    if (!are_ghosts_of_last_edit_ || ghosts_.from > replayed_.from || ghosts_.to < replayed_.to)
        update_ghosts(replayed_);
    timeline_->seek(replayed_.from);
    use_latest();
    stop_at_ = replayed_.to;
    mode_ = Mode::replaying;
}

void TimeMachine::seek_to(std::int64_t tick) {
    stop();
    has_seeked_ = true;
    destination_ = std::clamp(tick, timeline_->first(), timeline_->last());
}

void TimeMachine::advance_seek(std::chrono::milliseconds time_budget) {
    const auto end = std::chrono::steady_clock::now() + time_budget;
    while (destination_) {
        timeline_->seek(std::min(*destination_, timeline_->reached() + ticks_per_second));
        if (world_.tick() >= *destination_) destination_.reset();
        if (std::chrono::steady_clock::now() >= end) return;
    }
}

std::optional<Input> TimeMachine::begin_tick(const Input& live) {
    if (mode_ == Mode::replaying && world_.tick() >= stop_at_) stop();
    if (mode_ == Mode::stopped) return std::nullopt;
    if (shows_older_version()) reload(latest_);
    return playing_ = mode_ == Mode::live ? live : timeline_->input(world_.tick() + 1);
}

void TimeMachine::end_tick() {
    if (recorder_ && mode_ == Mode::live) recorder_->add(playing_, world_);
    if (recorder_ && recorder_->failed()) end_recording();
    if (after_tick_) after_tick_(world_);
    timeline_->add(playing_);
}

std::optional<Problem> TimeMachine::check_players_survive(const Content& content) const {
    if (!has_players(simulation_of(world_))) return std::nullopt;
    World trial(world_.content());
    trial.restore(world_.snapshot());
    // A level that restarts may spawn its players only in its first tick.
    if (change_content(trial, content) == CarriedOver::to_another_level) trial.step();
    if (has_players(simulation_of(trial))) return std::nullopt;
    const Node* map = simulation_of(trial).level().definition.find("map");
    return Problem{{map != nullptr ? map->text : "game.toml"},
                   "this version leaves no player in the level; put one back, or start the game again"};
}

void TimeMachine::reload(const Content& content) {
    latest_ = content;
    are_ghosts_of_last_edit_ = false;
    // The new version is about to replace the ticks after this one, so their ghosts must be recorded now. Ghosts of
    // earlier ticks can be recorded later, on demand.
    if (world_.tick() < timeline_->last()) {
        const TickRange range = range_to_replay();
        update_ghosts({range.from, std::max(range.to, world_.tick() + capture_ticks)});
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
    // The copy has this world's save slots, which a load leaves as they are.
    World loaded(latest_);
    loaded.restore(world_.snapshot());
    if (shows_older_version()) change_content(loaded, latest_);
    Result<Done> outcome = load_game(loaded, save, session_.kept());
    if (!outcome) return outcome;
    end_recording();
    world_.restore(loaded.snapshot());
    timeline_.emplace(world_, TimelineDef{after_tick_});
    take_control({});
    return outcome;
}

}  // namespace bestiary::tools
