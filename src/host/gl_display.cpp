#include "host/gl_display.h"

#include "model/game.h"

namespace bestiary::host {
namespace {

Problem too_large() { return {{}, "the graphics card cannot draw a picture of this game's size"}; }

}  // namespace

Result<Done> GlDisplay::prepare(const Content& content) {
    const int context = surface_.context();
    if (renderer_ && context == context_ && &content_->atlas() == &content.atlas() &&
        renderer_->can_draw(content.size())) {
        content_ = content;
        return Done{};
    }
    if (renderer_ && context != context_) renderer_->abandon();
    renderer_.reset();
    context_ = context;
    content_ = content;
    if (context == 0) return Done{};

    const auto functions = gl::load_functions([&](const char* name) { return surface_.function(name); });
    if (!functions) return Problem{{}, "OpenGL ES 3 is not available"};
    Result<std::unique_ptr<gl::Renderer>> made = gl::Renderer::create(*functions, content.atlas());
    // Losing the context during creation is not an error: the next frame tries again with the new context.
    if (!made) return surface_.context() != context ? Result<Done>(Done{}) : made.problems();
    if (!(*made)->can_draw(content.size())) return too_large();
    renderer_ = std::move(*made);
    return Done{};
}

Result<Done> GlDisplay::show(const Content& content, const DrawList& list, Rect destination, const Picture* over) {
    if (Result<Done> prepared = prepare(content); !prepared) return prepared;
    // A very narrow window can need a view that is larger than the GPU allows. Such a frame is not drawn.
    if (renderer_ && renderer_->can_draw(list.size)) {
        renderer_->draw(list);
        renderer_->present(window_.pixels(), destination, game_of(content).smooth);
        if (over != nullptr) renderer_->present_over(window_.pixels(), over->destination, over->size, over->rgba);
    }
    surface_.swap();
    return Done{};
}

Result<Image> GlDisplay::picture(const Content& content, const DrawList& list) {
    if (const Result<Done> prepared = prepare(content); !prepared) return prepared.problems();
    if (!renderer_ || !renderer_->can_draw(list.size)) return too_large();
    renderer_->draw(list);
    return renderer_->read();
}

}  // namespace bestiary::host
