// An OpenGL ES 3 context in SDL's window, made anew when the system takes it away.
#include "platform/sdl/card.h"
#include "platform/sdl/window.h"

namespace bestiary::platform {
namespace {

class SdlGlSurface final : public GlSurface {
public:
    explicit SdlGlSurface(SdlWindow& window) : window_(window) {}

    int context() override {
        constexpr unsigned gl_context_lost = 0x0507;
        if (window_.take_device_reset() || (context_ && get_error_() == gl_context_lost)) context_.reset();
        if (!context_) create();
        return context_ ? made_ : 0;
    }

    void* function(const char* name) override { return SDL_GL_GetProcAddress(name); }

    void swap() override {
        if (context_) SDL_GL_SwapWindow(window_.handle());
        window_.wait_for_refresh();
    }

private:
    // Not every driver can tell of a reset.
    void create() {
        for (const int on_reset : {SDL_GL_CONTEXT_RESET_LOSE_CONTEXT, SDL_GL_CONTEXT_RESET_NO_NOTIFICATION}) {
            SDL_GL_SetAttribute(SDL_GL_CONTEXT_RESET_NOTIFICATION, on_reset);
            if (!context_) context_.reset(SDL_GL_CreateContext(window_.handle()));
        }
        if (!context_) return;
        ++made_;
        get_error_ = reinterpret_cast<unsigned (*)()>(function("glGetError"));
        SDL_GL_SetSwapInterval(1);
    }

    SdlWindow& window_;
    Owned<void, SDL_GL_DeleteContext> context_;
    unsigned (*get_error_)() = nullptr;
    int made_ = 0;
};

}  // namespace

Result<WindowWith<GlSurface>> open_gl_window(const std::string& title, Size size, GlUse use) {
    const Problem no_card{{}, "there is no graphics card"};
    if (use == GlUse::card_only && !may_have_card()) return no_card;
    Result<std::unique_ptr<SdlWindow>> started = SdlWindow::start(use != GlUse::unseen);
    if (!started) return started.problems();
    SdlWindow& window = **started;
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_ES);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 0);
    for (const SDL_GLattr channel : {SDL_GL_RED_SIZE, SDL_GL_GREEN_SIZE, SDL_GL_BLUE_SIZE}) {
        SDL_GL_SetAttribute(channel, 8);
    }
    SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 0);
    // Hidden until it is known to serve, so that no window flashes up before another.
    auto surface = std::make_unique<SdlGlSurface>(window);
    if (!window.open(title, size, SDL_WINDOW_OPENGL | SDL_WINDOW_HIDDEN) || surface->context() == 0) {
        return Problem{{}, std::string("OpenGL ES 3 is not available: ") + SDL_GetError()};
    }
    if (use == GlUse::card_only && is_imitation()) return no_card;
    if (use != GlUse::unseen) SDL_ShowWindow(window.handle());
    return WindowWith<GlSurface>{std::move(*started), std::move(surface)};
}

}  // namespace bestiary::platform
