// Tests what happens when the graphics card fails: the default display goes on in software, and `gl` gives an error.
#include <limits>

#include <bestiary/bake.h>
#include <bestiary/threads.h>
#include <gmock/gmock.h>

#include "host/desktop/fallback_display.h"
#include "platform/sdl/gpu_detection.h"
#include "platform/sdl/window.h"
#include "render/gl/hidden_windows.h"
#include "support/fakes.h"

namespace bestiary::test {

using namespace host;

namespace {

// The faults that the card has at present.
struct CardFaults {
    bool is_lost = false;
    bool has_no_memory = false;
    GLint max_texture_size = 4096;
    GLint max_layers = 256;
} faults;

gl::Functions real_gl;

void GLAPIENTRY get_limit(GLenum name, GLint* value) {
    *value = name == GL_MAX_TEXTURE_SIZE ? faults.max_texture_size : faults.max_layers;
}

// Asks the real driver for more memory than there is, so that the error is the driver's own.
void GLAPIENTRY fill_buffer(GLenum target, GLsizeiptr size, const void* data, GLenum usage) {
    if (!faults.has_no_memory) return real_gl.BufferData(target, size, data, usage);
    real_gl.BufferData(target, std::numeric_limits<GLsizeiptr>::max() / 2, nullptr, usage);
}

// A real context, with the faults added.
class FaultySurface final : public GlSurface {
public:
    explicit FaultySurface(std::unique_ptr<GlSurface> surface) : real_(std::move(surface)) {
        real_gl = gl::load_functions([&](const char* name) { return real_->function(name); }).value();
    }

    int context() override { return faults.is_lost ? 0 : real_->context(); }
    bool is_out_of_memory() override { return real_->is_out_of_memory(); }
    void swap() override { real_->swap(); }

    void* function(const char* name) override {
        if (std::string_view(name) == "glGetIntegerv") return reinterpret_cast<void*>(get_limit);
        if (std::string_view(name) == "glBufferData") return reinterpret_cast<void*>(fill_buffer);
        return real_->function(name);
    }

private:
    std::unique_ptr<GlSurface> real_;
};

Content game_of_width(int width) {
    return bake({.files = {{"game.toml", "size = [" + std::to_string(width) + ", 64]"}}}).or_exit();
}

class FailingCard : public testing::Test {
protected:
    void SetUp() override {
        faults = {};
        use_hidden_windows();
        SDL_setenv("SDL_FRAMEBUFFER_ACCELERATION", "0", 1);
        WindowWith<GlSurface> opened = open_gl_window("Card", {64, 64}, GlUse::offscreen).or_exit();
        window = std::move(opened.window);
        surface = std::make_unique<FaultySurface>(std::move(opened.surface));
        SDL_SetWindowSize(handle(), 200, 120);
    }

    SDL_Window* handle() const { return static_cast<SdlWindow&>(*window).handle(); }
    bool uses_gl() const { return (SDL_GetWindowFlags(handle()) & SDL_WINDOW_OPENGL) != 0; }

    Result<Done> show(Display& display, Color color) const {
        return display.show(content, {{8, 8}, black, {{.scale = {8, 8}, .tint = color}}}, {0, 0, 200, 120}, nullptr,
                            nullptr);
    }

    // Shows a frame that must succeed, and returns what was printed meanwhile.
    std::string printed_by_frame(Display& display, Color color = white) const {
        testing::internal::CaptureStderr();
        const bool is_shown = static_cast<bool>(show(display, color));
        std::string printed = testing::internal::GetCapturedStderr();
        EXPECT_TRUE(is_shown);
        return printed;
    }

    Color color_in_window() const {
        const SDL_Surface& pixels = *SDL_GetWindowSurface(handle());
        Color color = black;
        SDL_GetRGB(*static_cast<const Uint32*>(pixels.pixels), pixels.format, &color.r, &color.g, &color.b);
        return color;
    }

    // The next frame must say why it leaves the card. It and the one after must reach a window like the old one.
    void expect_fallback(Display& display, const std::string& why) const {
        EXPECT_THAT(printed_by_frame(display, {200, 10, 30, 255}),
                    testing::StartsWith("warning: the graphics card " + why + "; switching to the software renderer"));
        ASSERT_FALSE(uses_gl());
        EXPECT_EQ(color_in_window(), (Color{200, 10, 30, 255}));
        EXPECT_EQ(printed_by_frame(display, {5, 90, 250, 255}), "");
        EXPECT_EQ(color_in_window(), (Color{5, 90, 250, 255}));
        EXPECT_EQ(window->pixels(), (Size{200, 120}));
        EXPECT_STREQ(SDL_GetWindowTitle(handle()), "Card");
        while (const std::optional<WindowEvent> event = window->poll()) EXPECT_NE(event->type, WindowEvent::Type::quit);
    }

    Content content = game_of_width(64);
    std::unique_ptr<Workers> workers = make_thread_pool(1);
    std::unique_ptr<Window> window;
    std::unique_ptr<GlSurface> surface;
};

TEST_F(FailingCard, NoRoomAtTheStartFallsBack) {
    faults.max_layers = 0;
    FallbackDisplay display(*window, std::move(surface), *workers);
    expect_fallback(display, "has no room for this game's pictures");
}

TEST_F(FailingCard, NoRoomAfterAHotReloadFallsBack) {
    FallbackDisplay display(*window, std::move(surface), *workers);
    EXPECT_EQ(printed_by_frame(display), "");
    faults.max_layers = 0;
    content =
        bake({.files = {{"game.toml", "hud = [{ text = 'Other letters' }]\nfonts.text.color = '#ff0000'"}}}).or_exit();
    expect_fallback(display, "has no room for this game's pictures");
}

TEST_F(FailingCard, TooLargeAPictureAfterAHotReloadFallsBack) {
    faults.max_texture_size = 512;
    FallbackDisplay display(*window, std::move(surface), *workers);
    EXPECT_EQ(printed_by_frame(display), "");
    content = game_of_width(640);
    expect_fallback(display, "cannot draw a picture of this game's size");
}

TEST_F(FailingCard, RunningOutOfMemoryFallsBack) {
    FallbackDisplay display(*window, std::move(surface), *workers);
    EXPECT_EQ(printed_by_frame(display), "");
    faults.has_no_memory = true;
    expect_fallback(display, "has run out of memory");
}

TEST_F(FailingCard, AContextHasThreeSecondsToComeBackEachTime) {
    FakeWindow timed;
    GlDisplay display(timed, *surface);
    const auto show_at = [&](int ms, bool is_lost) {
        timed.clock = std::chrono::milliseconds(ms);
        faults.is_lost = is_lost;
        return show(display, white);
    };
    EXPECT_TRUE(show_at(0, false));
    EXPECT_TRUE(show_at(10'000, true));
    EXPECT_TRUE(show_at(20'000, false));
    EXPECT_TRUE(show_at(30'000, true));
    EXPECT_TRUE(show_at(32'900, true));
    const Result<Done> shown = show_at(33'100, true);
    ASSERT_FALSE(shown);
    EXPECT_EQ(shown.problems().front().message, "the graphics card was reset, and has not come back");
}

TEST_F(FailingCard, TheGlDisplayAloneGivesAnError) {
    GlDisplay display(*window, *surface);
    EXPECT_TRUE(show(display, white));
    faults.has_no_memory = true;
    const Result<Done> shown = show(display, white);
    ASSERT_FALSE(shown);
    EXPECT_EQ(shown.problems().front().message, "the graphics card has run out of memory");
    EXPECT_FALSE(display.picture(content, {{8, 8}}));
}

TEST(PixelWindow, APictureTooLargeForTheCardIsStillShown) {
    use_hidden_windows();
    SDL_setenv("SDL_FRAMEBUFFER_ACCELERATION", "0", 1);
    const WindowWith<PixelSurface> opened = open_pixel_window("", {64, 64}).or_exit();
    const auto handle = [&] { return static_cast<SdlWindow&>(*opened.window).handle(); };
    SDL_RendererInfo info{};
    SDL_GetRendererInfo(SDL_GetRenderer(handle()), &info);
    ASSERT_GT(info.max_texture_width, 0) << info.name;
    const Image wide({info.max_texture_width + 1, 1}, white);
    for (int frame = 0; frame < 2; ++frame) opened.surface->show({wide.pixels.data(), {wide.width, 1}, {0, 0, 64, 64}});
    EXPECT_EQ(*static_cast<const Uint32*>(SDL_GetWindowSurface(handle())->pixels) & 0xffffff, 0xffffffU);
}

TEST(GpuDetection, EmulationsAreNotCards) {
    for (const char* name :
         {"GDI Generic", "D3D12 (Microsoft Basic Render Driver)", "llvmpipe (LLVM 15.0.6, 256 bits)"})
        EXPECT_TRUE(is_software_renderer(name)) << name;
    for (const char* name : {"D3D12 (Qualcomm(R) Adreno(TM) 690 GPU)", "NVIDIA GeForce GTX 1060/PCIe/SSE2", "V3D 4.2"})
        EXPECT_FALSE(is_software_renderer(name)) << name;
}

}  // namespace
}  // namespace bestiary::test
