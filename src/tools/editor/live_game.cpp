#include "tools/editor/live_game.h"

#include <cmath>

#include <fmt/core.h>

namespace bestiary::tools::editor {
namespace {

using Mode = TimeMachine::Mode;

// Adds a point's two coordinates to a list. Whole pixels keep the JSON of a long trail short.
void append_pixel(Json& list, FloatPair point) {
    for (const float part : {point.x, point.y})
        list.push_back(static_cast<int>(std::lround(std::clamp(part, -1e6F, 1e6F))));
}

Json gizmo_as_json(const std::vector<FloatPair>& points, Color color, float size) {
    Json shape;
    for (const FloatPair point : points) append_pixel(shape["points"], point);
    shape["color"] = fmt::format("#{:02x}{:02x}{:02x}{:02x}", color.r, color.g, color.b, color.a);
    shape["size"] = size;
    return shape;
}

Json gizmos_as_json(const Gizmos& gizmos, ScreenProjection::Area game_area) {
    Json shapes;
    if (gizmos.lines.empty() && gizmos.dots.empty() && !gizmos.label) return shapes;
    append_pixel(shapes["area"], game_area.low);
    append_pixel(shapes["area"], game_area.high);
    for (const auto& [points, color, width] : gizmos.lines)
        shapes["lines"].push_back(gizmo_as_json(points, color, width));
    for (const auto& [at, color, radius] : gizmos.dots) shapes["dots"].push_back(gizmo_as_json({at}, color, radius));
    if (gizmos.label) {
        append_pixel(shapes["label"]["tip"], gizmos.label->tip);
        shapes["label"]["text"] = gizmos.label->text;
    }
    return shapes;
}

}  // namespace

void LiveGame::start(const Content& content, std::optional<int> level) {
    const CreatureId selected = debugger_ ? debugger_->selected() : CreatureId{};
    const std::string label = selected ? creature_label(simulation_of(*world_), selected) : "";
    if (debugger_) {
        debugger_->session().update_mouse_capture(false);
        debugger_->session().save_as_if_closed();
        debugger_->session().save_kept();
    }
    debugger_.reset();
    world_.emplace(start_game(content, {.level = level}).world);
    const PlayOptions options{.after_tick = [this](const World& world) { note_overloads(world); },
                              .overlay = shows_overlay_};
    debugger_.emplace(*world_, options, *window_, *display_, open_audio_);
    debugger_->session().start_saving_kept();
    // A level places its creatures in the same order each time, so the selected one is usually there again.
    if (world_->alive(selected) && creature_label(simulation_of(*world_), selected) == label) select(selected);

    if (refusal_ || !is_same(offered_, content)) ++version_;
    offered_ = content;
    refusal_.reset();
    warnings_.clear();
    passed_limits_.clear();
    is_idle_ = true;
    has_quit_ = false;
}

void LiveGame::select(CreatureId creature) {
    if (!creature) return debugger_->stop_inspecting();
    debugger_->start_inspecting();
    debugger_->monitor()->watch(creature);
}

void LiveGame::press(Button key) {
    has_quit_ = false;
    if (key != Button::f1) return debugger_->press(key);
    for (const auto edge : {WindowEvent::Type::button_down, WindowEvent::Type::button_up})
        handle({edge, key}, fill_pane(), {});
}

// The pane is about as small as a phone, so the picture takes any scale, as it does there.
Viewport LiveGame::fill_pane() const {
    const Size size = window_->pixels();
    return fit_viewport(game_of(world_->content()), TouchScreen{.size = size, .safe = {0, 0, size.width, size.height}});
}

void LiveGame::take_version(const Content& latest) {
    if (is_same(offered_, latest)) return;
    offered_ = latest;
    refusal_ = debugger_->reload(latest);
    if (refusal_) return;
    ++version_;
    warnings_.clear();
    passed_limits_.clear();
}

void LiveGame::note_overloads(const World& world) {
    for (const Event& event : world.events()) {
        if (event.type != Event::Type::overload || !passed_limits_.emplace(event.name).second) continue;
        warnings_.push_back(
            {.message = fmt::format("in tick {} the rules passed the limit on {}, and the rest was dropped",
                                    world.tick(), event.name),
             .warning = true});
    }
}

void LiveGame::handle(WindowEvent event, const Viewport& viewport, const PageState& page) {
    using enum WindowEvent::Type;
    // The maker leaves the game all the time, to type, and wants to see it play on and not its pause menu.
    if (event.type == hidden) event.type = focus_lost;
    if (event.type == button_down && event.button == Button::f1) shows_overlay_ = !shows_overlay_;
    if (event.type == button_down && event.button == Button::first_mouse) {
        const bool only_picks = page.is_picking || debugger_->machine().mode() != Mode::live;
        const bool game_wants_it =
            debugger_->is_bound_by_game(event.button) || shows_menu(*world_) || binds_mouse(game_of(world_->content()));
        if (only_picks || !game_wants_it) clicked_ = event.pixel;
        if (only_picks) return;
    }
    if (const std::optional<Button> key = debugger_->read_key(event)) {
        if (key == Button::f2) page_actions_.push_back("pick");
        if (key == Button::f10) page_actions_.push_back("saveTest");
        debugger_->press(*key);
    }
    debugger_->forward(event, viewport);
}

Result<Json> LiveGame::frame(const Content& latest, const PageState& page) {
    using namespace std::chrono_literals;
    // The time for which the page asked for no frames is not made up for.
    const std::chrono::nanoseconds now = window_->now(), passed = is_idle_ ? 17ms : now - last_frame_;
    last_frame_ = now;
    if (is_idle_) last_activity_ = now;
    Session& session = debugger_->session();
    TimeMachine& machine = debugger_->machine();

    take_version(latest);
    const Viewport viewport = fill_pane();
    while (const std::optional<WindowEvent> event = window_->poll()) {
        handle(*event, viewport, page);
        last_activity_ = now;
    }
    if (!debugger_->pass_time(passed)) {
        machine.stop();
        has_quit_ = true;
    }
    if (!page.is_dragging) debugger_->catch_up();
    session.autosave();
    session.update_mouse_capture(page.has_focus && !page.is_picking && machine.mode() == Mode::live);

    const bool is_still = machine.mode() == Mode::stopped && !machine.is_seeking() && !debugger_->is_rewinding();
    if (!is_still) last_activity_ = now;
    has_quit_ = has_quit_ && is_still && world_->tick() == machine.timeline().last();
    // A press takes control only in the next tick, which in slow motion may be 83 ms away.
    is_idle_ = now - last_activity_ > 150ms;

    Result<Json> status = draw(viewport);
    if (status) add_status(*status);
    return status;
}

// Returns a status that has only the gizmos, in CSS pixels.
Result<Json> LiveGame::draw(const Viewport& viewport) {
    const auto to_page = [scale = static_cast<float>(window_->display_scale())](int x, int y) {
        return FloatPair{static_cast<float>(x) / scale, static_cast<float>(y) / scale};
    };
    const auto [x, y, width, height] = viewport.destination;
    const ScreenProjection::Area game_area{to_page(x, y), to_page(x + width, y + height)};
    const Gizmos gizmos = debugger_->gizmos(game_area, debugger_->session().draw(viewport, debugger_->between()));
    const std::optional<Point> clicked = std::exchange(clicked_, std::nullopt);
    if (const CreatureId picked = clicked ? gizmos.projection.pick(to_page(clicked->x, clicked->y)) : CreatureId{}) {
        select(picked);
        page_actions_.push_back("picked");
    }
    if (!debugger_->session().show(viewport, nullptr)) return debugger_->session().finish().problems();
    Json status;
    status["gizmos"] = gizmos_as_json(gizmos, game_area);
    return status;
}

void LiveGame::add_status(Json& status) {
    TimeMachine& machine = debugger_->machine();
    status["tick"] = machine.destination();
    status["first"] = machine.timeline().first();
    status["last"] = machine.timeline().last();
    status["mode"] = std::array{"live", "paused", "replaying"}[static_cast<std::size_t>(machine.mode())];
    status["version"] = version_;
    status["isOlderVersion"] = machine.shows_older_version();
    status["isRefused"] = refusal_.has_value();
    status["isSlow"] = debugger_->is_slow();
    status["isIdle"] = is_idle_;
    status["showsOverlay"] = shows_overlay_;
    status["hasQuit"] = has_quit_;
    status["hasScreen"] = !world_->screen().empty();
    status["hasMenu"] = shows_menu(*world_);
    status["wantsTab"] = debugger_->session().wants(Button::tab);
    status["actions"] = std::exchange(page_actions_, Json::array());
    for (const Notice& notice : debugger_->take_notices()) {
        status["notice"] = notice.problems.empty() ? notice.text : notice.problems.front().message;
        for (const Problem& problem : notice.problems) {
            if (problem.warning && std::ranges::count(warnings_, problem.message, &Problem::message) == 0)
                warnings_.push_back(problem);
        }
    }
    Problems problems = warnings_;
    if (refusal_) problems.push_back(*refusal_);
    status["problems"] = problems_as_json(problems);
}

}  // namespace bestiary::tools::editor
