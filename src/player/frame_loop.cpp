#include "player/frame_loop.h"

#include <bestiary/threads.h>

namespace bestiary {

FrameLoop::FrameLoop(World& world, Window& window, PlayOptions options)
    : world_(world),
      window_(window),
      options_(std::move(options)),
      clock_(window.now()),
      workers_(make_thread_pool(options_.threads)) {}

bool FrameLoop::frame() {
    const Viewport viewport = fit_viewport(world_.content().game(), window_.pixels());
    if (!read_devices(viewport)) return false;
    for (int due = clock_.advance(window_.now()); due > 0; --due) {
        world_.step(bindings_.take());
        if (options_.after_tick) options_.after_tick(world_);
    }
    show(viewport);
    return true;
}

bool FrameLoop::read_devices(const Viewport& viewport) {
    while (const std::optional<WindowEvent> event = window_.poll()) {
        const auto presses = [&](Button key) {
            return event->type == WindowEvent::Type::button_down && event->button == key;
        };
        if (event->type == WindowEvent::Type::quit || presses(Button::escape)) return false;
        if (presses(Button::f1)) options_.overlay = !options_.overlay;
        if (presses(Button::f11)) window_.toggle_full_screen();
        bindings_.handle(*event, world_.content().game(), viewport);
    }
    return true;
}

void FrameLoop::show(const Viewport& viewport) {
    // The program's own code may have given the world other content.
    const Content& content = world_.content();
    if (!drawn_content_ || &drawn_content_->atlas() != &content.atlas()) {
        renderer_.emplace(content.atlas(), workers_.get());
        drawn_content_ = content;
    }
    build_draw_list(world_, {.between = clock_.between(), .overlay = options_.overlay, .size = viewport.view}, list_);
    renderer_->draw(list_, image_);
    window_.show({image_.pixels.data(), viewport.view, viewport.destination, content.game().smooth});
}

Result<Done> play(World& world, const PlayOptions& options) {
    const Result<std::unique_ptr<Window>> window = open_window(world.content().name(), world.content().size());
    if (!window) return window.problems();
    FrameLoop loop(world, **window, options);
    while (loop.frame()) {
    }
    return Done{};
}

}  // namespace bestiary
