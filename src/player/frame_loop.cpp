#include "player/frame_loop.h"
#include <algorithm>

namespace bestiary {

bool shows_menu(const World& world) {
    const std::vector<Screen>& screens = world.content().game().interface.screens;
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
    const Viewport viewport = fit_viewport(world_.content().game(), window_.pixels());
    if (!read_devices(viewport) || !play_ticks()) return false;
    const bool wants_mouse = def_.replayed == nullptr && binds_mouse(world_.content().game()) && !shows_menu(world_);
    if (wants_mouse != bindings_.has_mouse) window_.capture_mouse(bindings_.has_mouse = wants_mouse);
    show(viewport);
    return static_cast<bool>(shown_);
}

Result<Done> FrameLoop::finish() {
    Result<Done> finished = ticker_.finish();
    return shown_ ? finished : shown_;
}

bool FrameLoop::read_devices(const Viewport& viewport) {
    while (const std::optional<WindowEvent> event = window_.poll()) {
        const auto presses = [&](Button key) {
            return event->type == WindowEvent::Type::button_down && event->button == key;
        };
        if (event->type == WindowEvent::Type::quit) return false;
        // In play, Escape is the game's to bind.
        if (presses(Button::escape) && def_.replayed != nullptr) return false;
        if (presses(Button::f1)) def_.overlay = !def_.overlay;
        if (presses(Button::f11)) window_.toggle_full_screen();
        bindings_.handle(*event, world_.content().game(), viewport);
        // As a press, so that a recording has it and the game's own rules decide what it means.
        if (event->type == WindowEvent::Type::hidden && world_.screen().empty()) bindings_.strike(Action::pause);
    }
    return true;
}

bool FrameLoop::play_ticks() {
    const std::chrono::nanoseconds start = window_.now();
    const std::chrono::milliseconds hurried(def_.hurries ? 100 : 0);
    for (int due = clock_.advance(start); due > 0 || window_.now() < start + hurried; --due) {
        if (!tick()) return false;
    }
    return true;
}

bool FrameLoop::tick() {
    const std::optional<Input> input =
        def_.replayed != nullptr ? def_.replayed->next() : bindings_.take(world_.content().game());
    if (!input) return false;
    bool quits = false;
    ticker_.step(*input, [&](const World& world) {
        follow_content();
        if (cues_) cues_->hear(heard_in(world));
        for (const Event& event : world.events()) quits = quits || event.type == Event::Type::quit;
    });
    // A headless play goes on after a quit, and so must its replay.
    return def_.replayed != nullptr ? !ticker_.differs() : !quits;
}

// The program's own code may have given the world other content.
void FrameLoop::follow_content() {
    const Content& content = world_.content();
    if (is_same(content_, content)) return;
    cues_.reset();
    const std::vector<Sound>& sounds = content.game().package.sounds;
    if (def_.open_audio && !sounds.empty()) cues_.emplace(sounds, def_.open_audio);
    content_ = content;
}

void FrameLoop::show(const Viewport& viewport) {
    follow_content();
    build_draw_list(world_, {.between = clock_.between(), .overlay = def_.overlay, .size = viewport.view}, list_);
    shown_ = display_.show(world_.content(), list_, viewport.destination);
}

}  // namespace bestiary
