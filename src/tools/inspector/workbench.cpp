#include "tools/inspector/workbench.h"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "host/desktop/scoped_thread_pool.h"
#include "host/desktop/windowed.h"
#include "tools/inspector/gizmo_painter.h"
#include "tools/inspector/time_bar.h"
#include "tools/scenarios/capture_scenario.h"

namespace bestiary::tools {

Workbench::Workbench(World& world, const WorkbenchOptions& options, Window& window, Display& display,
                     OpenAudio open_audio)
    : world_(world),
      options_(options),
      window_(window),
      debugger_(world, options.play, window, display, std::move(open_audio)),
      last_frame_(window.now()),
      reloader_(options.reload) {
    if (options.inspector) debugger_.start_inspecting();
    if (options.reload && !options.inspector)
        notifications_.notify("F2 opens the inspector, and Backspace rewinds. Edits show as you save them.");
    if (options.future == nullptr) return;
    while (const std::optional<Input> input = options.future->next()) machine().timeline().append(*input);
    machine().resume();
}

bool Workbench::frame() {
    const std::chrono::nanoseconds now = window_.now(), passed = now - std::exchange(last_frame_, now);
    if (const std::optional<Button> key = std::exchange(clicked_, std::nullopt)) press(*key);
    while (const std::optional<WindowEvent> event = window_.poll()) {
        if (!handle(*event, lay_out())) return false;
    }
    apply_reload();
    if (!debugger_.pass_time(passed)) return false;
    if (!gui_.is_dragging()) debugger_.catch_up();
    session().autosave();
    show_notices();
    session().update_mouse_capture(!shows_bar());
    return show(passed);
}

Result<Done> Workbench::finish() {
    Result<Done> shown = session().finish(), recorded = machine().finish();
    return shown ? recorded : shown;
}

// With the inspector closed, the time bar is drawn over the game, so that a rewind does not resize the picture.
Workbench::Layout Workbench::lay_out() {
    constexpr int panel_width = 384;
    const Size window = window_.pixels();
    const int scale = Gui::scale_for(window), bar_top = window.height - time_bar_height * scale;
    if (!is_inspecting()) return {scale, window, bar_top, session().window_viewport()};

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

bool Workbench::handle(const WindowEvent& event, const Layout& layout) {
    using enum WindowEvent::Type;
    const bool is_down = event.type == button_down,
               is_key = (is_down || event.type == button_up) && event.button < Button::first_mouse;
    const bool is_mouse = event.type == pointer || event.type == wheel ||
                          (!is_key && (is_down || event.type == button_up) && event.button < Button::first_pad);
    const bool is_for_gui = is_key ? gui_.wants_keys() && (event.button < Button::f1 || event.button > Button::f11)
                                   : is_mouse && (is_inspecting() || gui_.is_dragging() ||
                                                  (shows_bar() && event.pixel.y >= layout.bar_top));
    const std::optional<Button> key = debugger_.read_key(event);
    // Both the GUI and the game get every release, so that no button sticks.
    if (is_for_gui || event.type == button_up || event.type == pointer) gui_.handle(event);
    if (is_for_gui && event.type != button_up) return true;

    if (is_down && is_key && gui_.wants_keys()) gui_.clear_focus();
    if (key) press(*key);
    return debugger_.forward(event, layout.viewport);
}

void Workbench::press(Button key) {
    if (key == Button::f2) return is_inspecting() ? debugger_.stop_inspecting() : debugger_.start_inspecting();
    if (key == Button::f10) return capture_test();
    debugger_.press(key);
}

void Workbench::capture_test() {
    const Result<std::filesystem::path> file =
        capture_scenario(world_, machine().timeline(), debugger_.selected(), options_.folder);
    if (!file) return notifications_.notify(file.problems());
    notifications_.notify(fmt::format("Wrote {}. `bestiary test` runs it.", file->string()), colors::good);
}

void Workbench::apply_reload() {
    const Reloader::Version version = reloader_.take();
    if (!version) return;
    notifications_.set_errors(version->problems());
    if (!*version) return;
    if (const std::optional<Problem> refusal = debugger_.reload(**version))
        return notifications_.set_errors({*refusal});
    notifications_.notify("Reloaded. F6 plays the last seconds again with the change.");
}

void Workbench::show_notices() {
    for (const auto& [text, is_refusal, problems] : debugger_.take_notices()) {
        if (!text.empty()) notifications_.notify(text, is_refusal ? colors::highlight : colors::plain);
        notifications_.notify(problems);
    }
}

bool Workbench::show(std::chrono::nanoseconds passed) {
    const Layout layout = lay_out();
    const auto to_gui = [&](int pixels) { return static_cast<float>(pixels) / static_cast<float>(layout.scale); };
    const auto [x, y, width, height] = layout.viewport.destination;
    DrawList& list = session().draw(layout.viewport, debugger_.between());

    gui_.begin(window_.pixels(), passed);
    const ScreenProjection::Area game_area{{to_gui(x), to_gui(y)}, {to_gui(x + width), to_gui(y + height)}};
    const Gizmos gizmos = debugger_.gizmos(game_area, list);
    paint_gizmos(gizmos, game_area);
    show_panels({to_gui(layout.game_area.width), to_gui(layout.bar_top)}, gizmos.projection);
    notifications_.show(to_gui(layout.game_area.width), passed);
    return session().show(layout.viewport, gui_.end());
}

// `corner` is the point, in GUI pixels, where the top of the time bar meets the left edge of the inspector.
void Workbench::show_panels(ImVec2 corner, const ScreenProjection& projection) {
    const ImGuiIO& io = ImGui::GetIO();
    if (shows_bar()) {
        ImGui::SetNextWindowBgAlpha(is_inspecting() ? 1 : 0.85F);
        begin_panel("time", {0, corner.y}, {corner.x + 1, time_bar_height + 1}, ImGuiWindowFlags_NoScrollbar);
        clicked_ = show_time_bar(machine(), debugger_.is_slow());
        ImGui::End();
    }
    if (!is_inspecting()) return;
    if (ImGui::IsMouseClicked(ImGuiMouseButton_Left) && !io.WantCaptureMouse)
        inspector_.select(projection.pick({io.MousePos.x, io.MousePos.y}));
    begin_panel("inspector", {corner.x, 0}, {io.DisplaySize.x - corner.x + 1, io.DisplaySize.y},
                ImGuiWindowFlags_AlwaysVerticalScrollbar);
    inspector_.show();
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
