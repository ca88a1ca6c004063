#include "painter.h"

#include <algorithm>

#include <bestiary/renderer.h>
#include <bestiary/threads.h>
#include <fmt/core.h>

#include "platform/window.h"
#include "render/gl/renderer.h"

namespace bestiary::bench {

using namespace platform;
using namespace render;

namespace {

class SoftPainter final : public Painter {
public:
    explicit SoftPainter(int threads) : workers_(make_thread_pool(threads)) {}

    void use(const Atlas& atlas) override { renderer_.emplace(atlas, workers_.get()); }
    void draw(const DrawList& list) override { renderer_->draw(list, picture_); }
    Image picture() override { return picture_; }

private:
    std::unique_ptr<Workers> workers_;
    std::optional<SoftRenderer> renderer_;
    Image picture_;
};

int draw_calls = 0;

// Puts a counter between the renderer and the driver.
template <typename... Parameters>
void count_calls_of(void (*&function)(Parameters...)) {
    static void (*const real)(Parameters...) = function;
    function = [](Parameters... arguments) {
        ++draw_calls;
        real(arguments...);
    };
}

class GlPainter final : public Painter {
public:
    GlPainter(WindowWith<GlSurface> opened, const gl::Functions& functions)
        : opened_(std::move(opened)), functions_(functions) {
        count_calls_of(functions_.DrawArrays);
        count_calls_of(functions_.DrawArraysInstanced);
    }

    void use(const Atlas& atlas) override { renderer_ = gl::Renderer::create(functions_, atlas).or_exit(); }

    void draw(const DrawList& list) override {
        draw_calls = 0;
        renderer_->draw(list);
        renderer_->present(list.size, {0, 0, list.size.width, list.size.height}, false);
        finish_();
        most_calls_ = std::max(most_calls_, draw_calls);
    }

    Image picture() override { return renderer_->read(); }

    std::string note() const override {
        const auto* card = reinterpret_cast<const char*>(functions_.GetString(GL_RENDERER));
        return fmt::format("{} draw calls a frame, on {}", most_calls_, card);
    }

private:
    WindowWith<GlSurface> opened_;
    gl::Functions functions_;
    decltype(&glFinish) finish_ = reinterpret_cast<decltype(&glFinish)>(opened_.surface->function("glFinish"));
    std::unique_ptr<gl::Renderer> renderer_;
    int most_calls_ = 0;
};

}  // namespace

std::unique_ptr<Painter> make_soft_painter(int threads) { return std::make_unique<SoftPainter>(threads); }

Result<std::unique_ptr<Painter>> make_gl_painter() {
    Result<WindowWith<GlSurface>> opened = open_gl_window("", {1280, 720}, GlUse::offscreen);
    if (!opened) return opened.problems();
    const auto functions = gl::load_functions([&](const char* name) { return opened->surface->function(name); });
    if (!functions) return Problem{{}, "the graphics driver lacks a function of OpenGL"};
    return {std::make_unique<GlPainter>(std::move(*opened), *functions)};
}

}  // namespace bestiary::bench
