// Implements GlSurface with an OpenGL 3.3 core or OpenGL ES 3 context in an SDL window. The context is created again if
// the system resets it.
#include <memory>

#include <SDL_opengl.h>

#include "platform/sdl/gpu_detection.h"
#include "platform/sdl/window.h"

namespace bestiary::platform {
namespace {

class SdlGlSurface final : public GlSurface {
public:
    explicit SdlGlSurface(SdlWindow& window) : window_(window) {}

    int context() override {
        read_error();
        if (window_.take_device_reset()) context_.reset();
        if (!context_) create();
        return context_ ? contexts_created_ : 0;
    }

    bool is_out_of_memory() override {
        read_error();
        return is_out_of_memory_;
    }

    void* function(const char* name) override { return SDL_GL_GetProcAddress(name); }

    void swap() override {
        if (context_) SDL_GL_SwapWindow(window_.handle());
        window_.wait_for_refresh();
    }

private:
    // GL reports each error only once, so this one place checks for both a lack of memory and a lost context.
    void read_error() {
        const GLenum error = context_ ? get_error_() : GL_NO_ERROR;
        if (error == GL_OUT_OF_MEMORY) is_out_of_memory_ = true;
        if (error == GL_CONTEXT_LOST) context_.reset();
    }

    // Asks for a context that reports GPU resets, and falls back to one that does not, since some drivers cannot.
    void create() {
        for (const int on_reset : {SDL_GL_CONTEXT_RESET_LOSE_CONTEXT, SDL_GL_CONTEXT_RESET_NO_NOTIFICATION}) {
            SDL_GL_SetAttribute(SDL_GL_CONTEXT_RESET_NOTIFICATION, on_reset);
            if (!context_) context_.reset(SDL_GL_CreateContext(window_.handle()));
        }
        if (!context_) return;
        ++contexts_created_;
        is_out_of_memory_ = false;
        get_error_ = reinterpret_cast<decltype(&glGetError)>(function("glGetError"));
        SDL_GL_SetSwapInterval(1);
    }

    SdlWindow& window_;
    Owned<void, SDL_GL_DeleteContext> context_;
    decltype(&glGetError) get_error_ = nullptr;
    bool is_out_of_memory_ = false;
    int contexts_created_ = 0;  // How many contexts have been created. This is the current one's number.
};

}  // namespace

Result<WindowWith<GlSurface>> open_gl_window(const std::string& title, Size size, GlUse use) {
    Result<WindowWith<GlSurface>> opened = open_gl_window(title, size, use, GlProfile::core);
    if (opened) return opened;
    return open_gl_window(title, size, use, GlProfile::es);
}

Result<WindowWith<GlSurface>> open_gl_window(const std::string& title, Size size, GlUse use, GlProfile profile) {
    const Problem no_gpu{{}, "there is no graphics card"};
    if (use == GlUse::hardware_only && !may_have_gpu()) return no_gpu;
    Result<std::unique_ptr<SdlWindow>> started = SdlWindow::start(use != GlUse::offscreen);
    if (!started) return started.problems();
    SdlWindow& window = **started;
    const bool is_core = profile == GlProfile::core;
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, is_core ? SDL_GL_CONTEXT_PROFILE_CORE : SDL_GL_CONTEXT_PROFILE_ES);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, is_core ? 3 : 0);
    for (const SDL_GLattr channel : {SDL_GL_RED_SIZE, SDL_GL_GREEN_SIZE, SDL_GL_BLUE_SIZE}) {
        SDL_GL_SetAttribute(channel, 8);
    }
    SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 0);
    // The window stays hidden until its context is known to be usable, so that it does not flash up before a fallback
    // window.
    auto surface = std::make_unique<SdlGlSurface>(window);
    if (!window.open(title, size, SDL_WINDOW_OPENGL | SDL_WINDOW_HIDDEN) || surface->context() == 0) {
        return Problem{{}, std::string("neither OpenGL 3.3 nor OpenGL ES 3 is available: ") + SDL_GetError()};
    }
    if (use == GlUse::hardware_only && is_software_gl()) return no_gpu;
    if (use != GlUse::offscreen) SDL_ShowWindow(window.handle());
    return WindowWith<GlSurface>{std::move(*started), std::move(surface)};
}

}  // namespace bestiary::platform
