#include "host/gl_display.h"

#include "model/game.h"

namespace bestiary::host {
namespace {

// How long a driver may take to recover from a reset. The player sees nothing new meanwhile.
constexpr std::chrono::seconds longest_reset(3);

Problem out_of_memory() { return {{}, "the graphics card has run out of memory"}; }
Problem too_large() { return {{}, "the graphics card cannot draw a picture of this game's size"}; }

}  // namespace

GlDisplay::~GlDisplay() {
    if (renderer_ && surface_.context() != context_) renderer_->abandon();
}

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
    if (!functions) return Problem{{}, "the graphics driver lacks a function of OpenGL"};
    Result<std::unique_ptr<gl::Renderer>> made = gl::Renderer::create(*functions, content.atlas());
    // Losing the context during creation is not an error: the next frame tries again with the new context.
    if (!made) return surface_.context() != context ? Result<Done>(Done{}) : made.problems();
    if (!(*made)->can_draw(content.size())) return too_large();
    renderer_ = std::move(*made);
    return Done{};
}

Result<Done> GlDisplay::show(const Content& content, const DrawList& list, Rect destination, const Picture* over,
                             const Slide* slide) {
    if (Result<Done> prepared = prepare(content); !prepared) return prepared;
    if (renderer_) {
        lost_at_.reset();
    } else if (!lost_at_) {
        lost_at_ = window_.now();
    } else if (window_.now() - *lost_at_ > longest_reset) {
        return Problem{{}, "the graphics card was reset, and has not come back"};
    }
    // A very narrow window can need a view that is larger than the GPU allows. Such a frame is not drawn.
    if (renderer_ && renderer_->can_draw(list.size) && renderer_->can_draw(list.world_size())) {
        if (slide != nullptr && renderer_->can_draw(slide->old_list.world_size())) {
            if (slide->begins || !renderer_->has_kept(list.size)) renderer_->keep(slide->old_list);
            renderer_->draw_beside_kept(list, slide->new_at, slide->old_at, slide->interface_quads);
        } else {
            renderer_->draw(list);
        }
        renderer_->present(window_.pixels(), destination, game_of(content).smooth);
        if (!front.quads.empty()) renderer_->present_quads(window_.pixels(), front.quads);
        if (over != nullptr) renderer_->present_over(window_.pixels(), over->destination, over->size, over->rgba);
    }
    if (surface_.is_out_of_memory()) return out_of_memory();
    surface_.swap();
    return Done{};
}

Result<Image> GlDisplay::picture(const Content& content, const DrawList& list) {
    if (const Result<Done> prepared = prepare(content); !prepared) return prepared.problems();
    if (!renderer_ || !renderer_->can_draw(list.size) || !renderer_->can_draw(list.world_size())) return too_large();
    renderer_->draw(list);
    Image image = renderer_->read();
    if (surface_.is_out_of_memory()) return out_of_memory();
    return image;
}

}  // namespace bestiary::host
