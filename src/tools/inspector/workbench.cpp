#include "tools/inspector/workbench.h"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "host/desktop/scoped_thread_pool.h"
#include "host/desktop/windowed.h"
#include "sim/systems/saves.h"
#include "tools/inspector/gizmos.h"
#include "tools/inspector/time_bar.h"
#include "tools/scenarios/capture_scenario.h"

namespace bestiary::tools {

using Mode = TimeMachine::Mode;

Workbench::Workbench(World& world, const WorkbenchOptions& options, Window& window, Display& display,
                     OpenAudio open_audio)
    : world_(world),
      options_(options),
      window_(window),
      session_(world, window, display,
               {.after_tick = [this](World&) { machine_.end_tick(); },
                .overlay = options.play.overlay,
                .open_audio = std::move(open_audio)}),
      machine_(world, session_, options.play.after_tick),
      last_frame_(window.now()),
      reloader_(options.reload) {
    if (options.inspector) inspector_.emplace(world, machine_);
    if (options.reload && !options.inspector)
        notifications_.notify("F2 opens the inspector, and Backspace rewinds. Edits show as you save them.");
    if (options.future == nullptr) return;
    while (const std::optional<Input> input = options.future->next()) machine_.timeline().append(*input);
    machine_.resume();
}

bool Workbench::frame() {
    const std::chrono::nanoseconds now = window_.now(), passed = now - std::exchange(last_frame_, now);
    if (const std::optional<Button> key = std::exchange(clicked_, std::nullopt)) press(*key);
    while (const std::optional<WindowEvent> event = window_.poll()) {
        if (!handle(*event, lay_out())) return false;
    }
    apply_reload();
    if (!pass_time(passed) || has_quit_) return false;
    session_.autosave();
    notifications_.notify(machine_.take_warnings());
    session_.update_mouse_capture(!shows_bar());
    return show(passed);
}

Result<Done> Workbench::finish() {
    Result<Done> shown = session_.finish(), recorded = machine_.finish();
    return shown ? recorded : shown;
}

// With the inspector closed, the time bar is drawn over the game, so that a rewind does not resize the picture.
Workbench::Layout Workbench::lay_out() const {
    constexpr int panel_width = 384;
    const Size window = window_.pixels();
    const int scale = Gui::scale_for(window), bar_top = window.height - time_bar_height * scale;
    if (!inspector_) return {scale, window, bar_top, session_.window_viewport()};

    // Beside the panel, only the game's screen is shown. Unless the game sets `smooth`, the zoom is rounded down to a
    // whole number if that shrinks it by less than a fifth.
    const Size game_area{window.width - std::min(panel_width * scale, window.width / 2), std::max(bar_top, 1)},
        screen = world_.content().size();
    double zoom = std::min(static_cast<double>(game_area.width) / screen.width,
                           static_cast<double>(game_area.height) / screen.height);
    if (!game_of(world_.content()).smooth && std::floor(zoom) > 0.8 * zoom) zoom = std::floor(zoom);
    const Size shown{std::max(static_cast<int>(screen.width * zoom), 1),
                     std::max(static_cast<int>(screen.height * zoom), 1)};
    const Point corner{(game_area.width - shown.width) / 2, (game_area.height - shown.height) / 2};
    return {scale, game_area, bar_top, {screen, screen, {corner.x, corner.y, shown.width, shown.height}}};
}

bool Workbench::is_bound_by_game(Button button) const {
    return std::ranges::count(game_of(world_.content()).controls.buttons, button, &ButtonBinding::button) > 0;
}

bool Workbench::handle(const WindowEvent& event, const Layout& layout) {
    using enum WindowEvent::Type;
    const bool is_down = event.type == button_down,
               is_key = (is_down || event.type == button_up) && event.button < Button::first_mouse;
    const bool is_mouse = event.type == pointer || event.type == wheel ||
                          (!is_key && (is_down || event.type == button_up) && event.button < Button::first_pad);
    const bool is_for_gui =
        is_key ? gui_.wants_keys() && (event.button < Button::f1 || event.button > Button::f11)
               : is_mouse && (inspector_ || gui_.is_dragging() || (shows_bar() && event.pixel.y >= layout.bar_top));
    if (is_key && (event.button == find_button("left-shift") || event.button == find_button("right-shift")))
        is_shift_held_ = is_down;
    if (event.type == focus_lost) is_shift_held_ = false;
    // Both the GUI and the game get every release, so that no button sticks.
    if (is_for_gui || event.type == button_up || event.type == pointer) gui_.handle(event);
    if (is_for_gui && event.type != button_up) return true;

    const bool ends_rewind = event.type == focus_lost || (event.type == button_up && event.button == Button::backspace);
    if (ends_rewind) rewind_ticks_.reset();
    if (is_down && is_key && gui_.wants_keys()) gui_.clear_focus();
    if (is_down && is_key && !is_bound_by_game(event.button)) press(event.button);
    // Hiding the window presses pause. During a replay that press would take control, so the event is dropped.
    return (event.type == hidden && machine_.mode() != Mode::live) || session_.handle(event, layout.viewport);
}

void Workbench::press(Button key) {
    Timeline& timeline = machine_.timeline();
    switch (key) {
        case Button::backspace: rewind_ticks_ = 0; return machine_.stop();
        case Button::f2:
            if (inspector_) return inspector_.reset();
            inspector_.emplace(world_, machine_);
            return;
        case Button::f3: return machine_.mode() == Mode::stopped ? machine_.resume() : machine_.stop();
        case Button::f4: is_slow_ = !is_slow_; return;
        case Button::f5: return quick_save();
        case Button::f6: return machine_.replay_last_seconds();
        case Button::f7: return machine_.seek_to(machine_.destination() - 1);
        case Button::f8:
            if (world_.tick() < timeline.last()) return machine_.seek_to(machine_.destination() + 1);
            machine_.resume();
            has_quit_ = !play_tick(session_.take_input());
            return machine_.stop();
        case Button::f9: return quick_load(is_shift_held_ ? QuickSlot::previous : QuickSlot::latest);
        case Button::f10: return capture_test();
        default: return;
    }
}

void Workbench::quick_save() {
    if (const std::optional<std::string_view> reason = reason_not_to_save(simulation_of(world_)))
        return notifications_.notify(fmt::format("Not saved, because {}. F9 loads your last save.", *reason),
                                     colors::highlight);
    const Result<Done> saved = write_quick_save(world_, options_.play.data);
    saved ? notifications_.notify("Saved. F9 loads it, and Shift+F9 the save before it.")
          : notifications_.notify(saved.problems());
}

void Workbench::quick_load(QuickSlot slot) {
    const bool is_latest = slot == QuickSlot::latest;
    const Result<std::filesystem::path> path = quick_save_path(world_.content(), slot, options_.play.data);
    if (std::error_code ignored; path && !std::filesystem::exists(*path, ignored))
        return notifications_.notify(is_latest ? "Nothing is saved yet. F5 saves." : "There is no earlier save.");
    const Result<Done> loaded = path ? machine_.load(*path) : path.problems();
    if (loaded)
        notifications_.notify(is_latest ? "Loaded. Shift+F9 loads the save before it." : "Loaded the earlier save.");
    if (loaded && inspector_) inspector_->select({});
    notifications_.notify(loaded.problems());
}

void Workbench::capture_test() {
    const Result<std::filesystem::path> file =
        capture_scenario(world_, machine_.timeline(), selected(), options_.folder);
    if (!file) return notifications_.notify(file.problems());
    notifications_.notify(fmt::format("Wrote {}. `bestiary test` runs it.", file->string()), colors::good);
}

void Workbench::apply_reload() {
    const Reloader::Version version = reloader_.take();
    if (!version) return;
    notifications_.set_errors(version->problems());
    if (!*version) return;
    if (const std::optional<Problem> loss = machine_.check_players_survive(**version))
        return notifications_.set_errors({*loss});
    machine_.reload(**version);
    notifications_.notify("Reloaded. F6 plays the last seconds again with the change.");
}

// Returns false if the game has quit. A quit that is only being replayed does not count.
bool Workbench::play_tick(const Input& live) {
    const bool is_live = machine_.mode() == Mode::live;
    const std::optional<Input> input = machine_.begin_tick(live);
    return !input || session_.play(*input, is_live) || !is_live;
}

// Whether the player wants to take over from a pause or a replay. A new press or tap counts, and so does a stick that
// leaves its centre. A button or a stick that is still held from before does not.
bool Workbench::asks_for_control(const Input& live) const {
    return !std::ranges::equal(live.players, last_live_.players, [](const PlayerInput& now, const PlayerInput& before) {
        const bool is_pushed = now.axes != PlayerInput().axes && before.axes == PlayerInput().axes;
        return (now.pressed | now.tapped) == 0 && !is_pushed;
    });
}

bool Workbench::pass_time(std::chrono::nanoseconds passed) {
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
    if (inspector_ && !rewind_ticks_ && !machine_.is_seeking() && !gui_.is_dragging()) inspector_->catch_up();
    return true;
}

bool Workbench::show(std::chrono::nanoseconds passed) {
    const Layout layout = lay_out();
    const float between = machine_.mode() == Mode::stopped ? 1 : clock_.between();
    const auto to_gui = [&](int pixels) { return static_cast<float>(pixels) / static_cast<float>(layout.scale); };
    const auto [x, y, width, height] = layout.viewport.destination;
    DrawList& list = session_.draw(layout.viewport, between);

    gui_.begin(window_.pixels(), passed);
    const ScreenProjection projection =
        draw_gizmos(simulation_of(world_), selected(), machine_.ghosts().covers(world_) ? &machine_.ghosts() : nullptr,
                    between, {{to_gui(x), to_gui(y)}, {to_gui(x + width), to_gui(y + height)}}, list);
    show_panels({to_gui(layout.game_area.width), to_gui(layout.bar_top)}, projection);
    notifications_.show(to_gui(layout.game_area.width), passed);
    return session_.show(layout.viewport, gui_.end());
}

// `corner` is the point, in GUI pixels, where the top of the time bar meets the left edge of the inspector.
void Workbench::show_panels(ImVec2 corner, const ScreenProjection& projection) {
    const ImGuiIO& io = ImGui::GetIO();
    if (shows_bar()) {
        ImGui::SetNextWindowBgAlpha(inspector_ ? 1 : 0.85F);
        begin_panel("time", {0, corner.y}, {corner.x + 1, time_bar_height + 1}, ImGuiWindowFlags_NoScrollbar);
        clicked_ = show_time_bar(machine_, is_slow_);
        ImGui::End();
    }
    if (!inspector_) return;
    if (ImGui::IsMouseClicked(ImGuiMouseButton_Left) && !io.WantCaptureMouse)
        inspector_->select(projection.pick({io.MousePos.x, io.MousePos.y}));
    begin_panel("inspector", {corner.x, 0}, {io.DisplaySize.x - corner.x + 1, io.DisplaySize.y},
                ImGuiWindowFlags_AlwaysVerticalScrollbar);
    inspector_->show();
    ImGui::End();
}

}  // namespace bestiary::tools

namespace bestiary {

using namespace tools;

Result<Done> play_in_workbench(World& world, const WorkbenchOptions& options) {
    const ScopedThreadPool workers(world, options.play.threads);
    const Result<GameWindow> opened = open_game_window(world.content(), options.play.renderer, workers.pool());
    if (!opened) return opened.problems();
    Workbench bench(world, options, opened->window(), *opened->display, open_audio);
    // The recording starts after the window has opened, so that a failure to open leaves an older recording alone.
    if (Result<Done> begun = bench.machine().record(options.play.record); !begun) return begun;

    if (options.play.save_kept) bench.session().start_saving_kept(options.play.data);
    while (bench.frame()) {
    }
    return bench.finish();
}

}  // namespace bestiary
