#include "host/frame_loop.h"

#include <algorithm>
#include <utility>

namespace bestiary::host {

bool shows_menu(const World& world) {
    const std::vector<Screen>& screens = game_of(world.content()).interface.screens;
    return std::any_of(screens.begin(), screens.end(),
                       [&](const Screen& screen) { return screen.name == world.screen() && !screen.menu.empty(); });
}

FrameLoop::FrameLoop(Ticker& ticker, Window& window, Display& display, FrameLoopDef def)
    : ticker_(ticker),
      world_(ticker.world()),
      window_(window),
      display_(display),
      def_(std::move(def)),
      clock_(window.now()) {}

bool FrameLoop::frame() {
    const Viewport viewport = fit_viewport(game_of(world_.content()), window_.pixels());
    while (const std::optional<WindowEvent> event = window_.poll()) {
        if (!handle(*event, viewport)) return false;
    }
    if (!play_ticks()) return false;
    hold_mouse(def_.replayed == nullptr);
    draw(viewport, clock_.between());
    return show(viewport, nullptr);
}

Result<Done> FrameLoop::finish() {
    Result<Done> finished = ticker_.finish();
    return shown_ ? finished : shown_;
}

bool FrameLoop::handle(const WindowEvent& event, const Viewport& viewport) {
    const auto presses = [&](Button key) {
        return event.type == WindowEvent::Type::button_down && event.button == key;
    };
    if (event.type == WindowEvent::Type::quit) return false;
    // In play, Escape is the game's to bind.
    if (presses(Button::escape) && def_.replayed != nullptr) return false;
    if (presses(Button::f1)) def_.overlay = !def_.overlay;
    if (presses(Button::f11)) window_.toggle_full_screen();
    if (def_.replayed == nullptr) waiting_.emplace_back(event, viewport);
    pass_on_events();
    // As a press, so that a recording has it and the game's own rules decide what it means.
    if (event.type == WindowEvent::Type::hidden && world_.screen().empty()) bindings_.strike(Action::pause);
    return true;
}

// An Input does not say which of two presses came first, and in a menu that decides what is chosen. So from a pause or
// a menu on, a tick gets one of the presses that a slow frame has gathered.
void FrameLoop::pass_on_events() {
    auto next = waiting_.begin();
    for (; next != waiting_.end(); ++next) {
        const auto& [event, viewport] = *next;
        const std::uint32_t pressed = bindings_.pressed();
        if (event.type == WindowEvent::Type::button_down && (pressed != 0 || bindings_.has_tap()) &&
            (has_backlog_ || (pressed & PlayerInput::bit(Action::pause)) != 0 || shows_menu(world_)))
            break;
        bindings_.handle(event, game_of(world_.content()), viewport);
    }
    waiting_.erase(waiting_.begin(), next);
    has_backlog_ = !waiting_.empty();
}

Input FrameLoop::take_input() {
    pass_on_events();
    return bindings_.take(game_of(world_.content()));
}

bool FrameLoop::play_ticks() {
    const std::chrono::nanoseconds start = window_.now();
    const std::chrono::milliseconds hurried(def_.hurries ? 100 : 0);
    for (int due = clock_.advance(start); due > 0 || window_.now() < start + hurried; --due) {
        const std::optional<Input> input = def_.replayed != nullptr ? def_.replayed->next() : take_input();
        if (!input || !play(*input)) return false;
    }
    return true;
}

bool FrameLoop::play(const Input& input) {
    bool quits = false;
    ticker_.step(input, [&](const World& world) {
        follow_sounds();
        if (cues_) cues_->hear(heard_in(world));
        for (const Event& event : world.events()) quits = quits || event.type == Event::Type::quit;
    });
    if (ticker_.cannot_record() && !std::exchange(told_of_recording_, true))
        print({{.message = "the recording cannot go on, but play does", .warning = true}});
    // A headless play goes on after a quit, and so must its replay.
    return def_.replayed != nullptr ? !ticker_.differs() : !quits;
}

void FrameLoop::hold_mouse(bool may) {
    const bool wants = may && binds_mouse(game_of(world_.content())) && !shows_menu(world_);
    if (wants != bindings_.has_mouse) window_.capture_mouse(bindings_.has_mouse = wants);
}

// The world may have been given other content.
void FrameLoop::follow_sounds() {
    const Content& content = world_.content();
    if (is_same(content_, content)) return;
    const std::vector<Sound>& sounds = game_of(content).package.sounds;
    content_ = content;
    // Equal sounds are taken too if the older version would keep an atlas alive.
    if (sounding_ && &sounding_->atlas() == &content.atlas() && sounds == game_of(*sounding_).package.sounds) return;
    if (cues_ && !cues_->replace(sounds)) cues_.reset();
    sounding_ = content;
    if (!cues_ && def_.open_audio && !sounds.empty()) cues_.emplace(sounds, def_.open_audio);
}

DrawList& FrameLoop::draw(const Viewport& viewport, float between) {
    if (!content_) follow_sounds();
    build_draw_list(world_, {.between = between, .overlay = def_.overlay, .size = viewport.view}, list_);
    return list_;
}

bool FrameLoop::show(const Viewport& viewport, const Picture* over) {
    shown_ = display_.show(world_.content(), list_, viewport.destination, over);
    return static_cast<bool>(shown_);
}

}  // namespace bestiary::host
