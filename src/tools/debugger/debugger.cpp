#include "tools/debugger/debugger.h"

#include <algorithm>

#include <fmt/core.h>

#include "sim/systems/saves.h"

namespace bestiary::tools {

using Mode = TimeMachine::Mode;

Debugger::Debugger(World& world, const PlayOptions& options, Window& window, Display& display, OpenAudio open_audio)
    : world_(world),
      data_(options.data),
      session_(world, window, display,
               {.after_tick = [this](World&) { machine_.end_tick(); },
                .overlay = options.overlay,
                .open_audio = std::move(open_audio)}),
      machine_(world, session_, options.after_tick) {}

void Debugger::start_inspecting() {
    if (!monitor_) monitor_.emplace(world_);
}

void Debugger::catch_up() {
    if (monitor_ && !rewind_ticks_ && !machine_.is_seeking()) monitor_->catch_up(machine_.timeline());
}

bool Debugger::is_bound_by_game(Button button) const {
    return std::ranges::count(game_of(world_.content()).controls.buttons, button, &ButtonBinding::button) > 0;
}

std::optional<Button> Debugger::read_key(const WindowEvent& event) {
    using enum WindowEvent::Type;
    if (event.type == focus_lost) {
        is_shift_held_ = false;
        rewind_ticks_.reset();
    }
    const bool is_down = event.type == button_down;
    if ((!is_down && event.type != button_up) || event.button >= Button::first_mouse) return std::nullopt;
    if (event.button == find_button("left-shift") || event.button == find_button("right-shift"))
        is_shift_held_ = is_down;
    if (!is_down && event.button == Button::backspace) rewind_ticks_.reset();
    return is_down && !is_bound_by_game(event.button) ? std::optional(event.button) : std::nullopt;
}

void Debugger::press(Button key) {
    switch (key) {
        case Button::backspace: rewind_ticks_ = 0; return machine_.stop();
        case Button::f3: return machine_.mode() == Mode::stopped ? machine_.resume() : machine_.stop();
        case Button::f4: is_slow_ = !is_slow_; return;
        case Button::f5: return quick_save();
        case Button::f6: return machine_.replay_last_seconds();
        case Button::f7: return machine_.seek_to(machine_.destination() - 1);
        case Button::f8:
            if (world_.tick() < machine_.timeline().last()) return machine_.seek_to(machine_.destination() + 1);
            machine_.resume();
            has_quit_ = !play_tick(session_.take_input());
            return machine_.stop();
        case Button::f9: return quick_load(is_shift_held_ ? QuickSlot::previous : QuickSlot::latest);
        default: return;
    }
}

bool Debugger::forward(const WindowEvent& event, const Viewport& viewport) {
    // Hiding the window presses pause. During a replay that press would take control, so the event is dropped.
    return (event.type == WindowEvent::Type::hidden && machine_.mode() != Mode::live) ||
           session_.handle(event, viewport);
}

void Debugger::quick_save() {
    if (const std::optional<std::string_view> reason = reason_not_to_save(simulation_of(world_)))
        return notices_.push_back({fmt::format("Not saved, because {}. F9 loads your last save.", *reason), true});
    const Result<Done> saved = write_quick_save(world_, data_);
    notices_.push_back(saved ? Notice{"Saved. F9 loads it, and Shift+F9 the save before it."}
                             : Notice{.problems = saved.problems()});
}

void Debugger::quick_load(QuickSlot slot) {
    const bool is_latest = slot == QuickSlot::latest;
    const Result<std::filesystem::path> path = quick_save_path(world_.content(), slot, data_);
    if (std::error_code ignored; path && !std::filesystem::exists(*path, ignored))
        return notices_.push_back({is_latest ? "Nothing is saved yet. F5 saves." : "There is no earlier save."});
    const Result<Done> loaded = path ? machine_.load(*path) : path.problems();
    if (loaded)
        notices_.push_back({is_latest ? "Loaded. Shift+F9 loads the save before it." : "Loaded the earlier save."});
    if (loaded && monitor_) monitor_->watch({});
    if (!loaded.problems().empty()) notices_.push_back({.problems = loaded.problems()});
}

std::optional<Problem> Debugger::reload(const Content& content) {
    std::optional<Problem> loss = machine_.check_players_survive(content);
    if (!loss) machine_.reload(content);
    return loss;
}

// Returns false if the game has quit. A quit that is only being replayed does not count.
bool Debugger::play_tick(const Input& live) {
    const bool is_live = machine_.mode() == Mode::live;
    const std::optional<Input> input = machine_.begin_tick(live);
    return !input || session_.play(*input, is_live) || !is_live;
}

// Whether the player wants to take over from a pause or a replay. A new press or tap counts, and so does a stick that
// leaves its centre. A button or a stick that is still held from before does not.
bool Debugger::asks_for_control(const Input& live) const {
    return !std::ranges::equal(live.players, last_live_.players, [](const PlayerInput& now, const PlayerInput& before) {
        const bool is_pushed = now.axes != PlayerInput().axes && before.axes == PlayerInput().axes;
        return (now.pressed | now.tapped) == 0 && !is_pushed;
    });
}

bool Debugger::pass_time(std::chrono::nanoseconds passed) {
    constexpr int slowness = 5, fastest_rewind = 8;
    for (int due = clock_.advance(game_time_ += is_slow_ ? passed / slowness : passed); due > 0; --due) {
        if (rewind_ticks_) {
            // The rewind accelerates, so that it is easy to go back either a few ticks or a whole minute.
            machine_.seek_to(machine_.destination() -
                             std::min(1 + ++*rewind_ticks_ / ticks_per_second, fastest_rewind));
            last_live_ = session_.take_input();
            continue;
        }
        Input live = session_.take_input();
        if (machine_.mode() != Mode::live && asks_for_control(live)) live = machine_.take_control(live);
        last_live_ = live;
        if (!play_tick(live)) return false;
    }
    machine_.advance_seek(std::chrono::milliseconds(30));
    return !std::exchange(has_quit_, false);
}

Gizmos Debugger::gizmos(ScreenProjection::Area game_area, DrawList& list) const {
    const Ghosts& ghosts = machine_.ghosts();
    return make_gizmos(simulation_of(world_), selected(), ghosts.covers(world_) ? &ghosts : nullptr, between(),
                       game_area, list);
}

std::vector<Notice> Debugger::take_notices() {
    if (Problems warnings = machine_.take_warnings(); !warnings.empty())
        notices_.push_back({.problems = std::move(warnings)});
    return std::exchange(notices_, {});
}

}  // namespace bestiary::tools
