// Implements PixelSurface with SDL. A finished frame is scaled and presented by the GPU if there is one, and otherwise
// by SDL's software renderer.
#include <algorithm>
#include <array>
#include <cstring>
#include <string_view>

#include "platform/sdl/gpu_detection.h"
#include "platform/sdl/window.h"

namespace bestiary::platform {
namespace {

using Presenter = Owned<SDL_Renderer, SDL_DestroyRenderer>;

std::string_view driver_of(SDL_Renderer* renderer) {
    SDL_RendererInfo info{};
    return SDL_GetRendererInfo(renderer, &info) == 0 ? info.name : "";
}

bool uses_gl(SDL_Renderer* renderer) { return driver_of(renderer).starts_with("opengl"); }

// Converts RGBA to the window's BGR. SDL's own conversion works a pixel at a time and takes a fifth of a frame, but the
// compiler vectorises these fixed-size blocks.
void swap_red_and_blue(const std::uint32_t* from, std::uint32_t* to, int count) {
    const auto swapped = [](std::uint32_t pixel) {
        return (pixel & 0xff) << 16 | (pixel & 0xff00) | (pixel >> 16 & 0xff);
    };
    std::array<std::uint32_t, 4> block{};
    for (; count >= std::ssize(block); count -= block.size(), from += block.size(), to += block.size()) {
        std::memcpy(block.data(), from, sizeof block);
        for (std::uint32_t& pixel : block) pixel = swapped(pixel);
        std::memcpy(to, block.data(), sizeof block);
    }
    std::transform(from, from + count, to, swapped);
}

void copy_to_surface(const Picture& picture, SDL_Surface& surface) {
    const auto* row = static_cast<const std::uint32_t*>(picture.rgba);
    for (std::ptrdiff_t y = 0; y < surface.h; ++y, row += surface.w)
        swap_red_and_blue(row, static_cast<std::uint32_t*>(surface.pixels) + y * surface.pitch / 4, surface.w);
}

bool is_x11() { return std::string_view(SDL_GetCurrentVideoDriver()) == "x11"; }

Presenter create_software_presenter(SDL_Window* window) {
    // Under X11, SDL would otherwise show the window's pixels through GL. Under Wayland, it has no other way.
    if (is_x11()) SDL_SetHint(SDL_HINT_FRAMEBUFFER_ACCELERATION, "0");
    return Presenter(SDL_CreateRenderer(window, -1, SDL_RENDERER_SOFTWARE | SDL_RENDERER_PRESENTVSYNC));
}

// Creates SDL's renderer, and under X11 avoids one that would emulate OpenGL in software, unless the user has chosen a
// driver with SDL_RENDER_DRIVER.
Presenter create_presenter(SDL_Window* window) {
    const bool chooses = is_x11() && SDL_GetHint(SDL_HINT_RENDER_DRIVER) == nullptr;
    if (!chooses || may_have_gpu()) {
        Presenter presenter(SDL_CreateRenderer(window, -1, SDL_RENDERER_PRESENTVSYNC));
        if (!chooses || (presenter && !(uses_gl(presenter.get()) && is_software_gl()))) return presenter;
    }
    return create_software_presenter(window);
}

// Replaces the system's window with one in the same place, and returns a software presenter for it. On Windows, pixels
// that the CPU copies to a window may never appear once the GPU has drawn in it.
Presenter reopen_without_gpu(SdlWindow& window) {
    Rect place;
    SDL_GetWindowPosition(window.handle(), &place.x, &place.y);
    SDL_GetWindowSize(window.handle(), &place.width, &place.height);
    const Uint32 flags = SDL_GetWindowFlags(window.handle());
    SDL_GL_ResetAttributes();
    if (!window.open(SDL_GetWindowTitle(window.handle()), {place.width, place.height}, SDL_WINDOW_HIDDEN))
        return nullptr;
    SDL_SetWindowSize(window.handle(), place.width, place.height);
    SDL_SetWindowPosition(window.handle(), place.x, place.y);
    SDL_ShowWindow(window.handle());
    SDL_SetWindowFullscreen(window.handle(), flags & SDL_WINDOW_FULLSCREEN_DESKTOP);
    return create_software_presenter(window.handle());
}

class SdlPixelSurface final : public PixelSurface {
public:
    SdlPixelSurface(SdlWindow& window, Presenter presenter) : window_(window), presenter_(std::move(presenter)) {}

    void show(const Picture& picture) override {
        if (SDL_Surface* surface = direct_surface(picture)) {
            copy_to_surface(picture, *surface);
            SDL_UpdateWindowSurface(window_.handle());
        } else {
            present(picture);
        }
        window_.wait_for_refresh();
    }

private:
    // Returns the window's surface if the picture can be copied straight to it, and otherwise null. With no GPU and no
    // scaling, that takes one pass over the pixels in place of three.
    SDL_Surface* direct_surface(const Picture& picture) const {
        if (picture.over != nullptr || SDL_BYTEORDER != SDL_LIL_ENDIAN || driver_of(presenter_.get()) != "software")
            return nullptr;
        SDL_Surface* surface = SDL_GetWindowSurface(window_.handle());
        const bool fits = surface != nullptr && surface->format->format == SDL_PIXELFORMAT_RGB888 &&
                          picture.size == Size{surface->w, surface->h} &&
                          picture.destination == Rect{0, 0, surface->w, surface->h};
        return fits ? surface : nullptr;
    }

    struct Texture {
        Owned<SDL_Texture, SDL_DestroyTexture> texture;
        Size size;
    };

    // Uploads the picture to `target` and draws it. Returns false if a texture of its size cannot be created.
    bool copy(const Picture& picture, Texture& target, SDL_BlendMode blend) {
        if (!target.texture || picture.size != target.size) {
            target.size = picture.size;
            target.texture.reset(SDL_CreateTexture(presenter_.get(), SDL_PIXELFORMAT_RGBA32,
                                                   SDL_TEXTUREACCESS_STREAMING, picture.size.width,
                                                   picture.size.height));
        }
        if (!target.texture) return false;
        const auto [x, y, width, height] = picture.destination;
        const SDL_Rect destination{x, y, width, height};
        const bool filters = picture.smooth && Size{width, height} != picture.size;
        SDL_SetTextureScaleMode(target.texture.get(), filters ? SDL_ScaleModeLinear : SDL_ScaleModeNearest);
        SDL_SetTextureBlendMode(target.texture.get(), blend);
        SDL_UpdateTexture(target.texture.get(), nullptr, picture.rgba, picture.size.width * 4);
        SDL_RenderCopy(presenter_.get(), target.texture.get(), nullptr, &destination);
        return true;
    }

    void present(const Picture& picture) {
        if (window_.take_device_reset()) textures_ = {};
        SDL_RenderClear(presenter_.get());
        const bool is_copied = copy(picture, textures_[0], SDL_BLENDMODE_NONE) &&
                               (picture.over == nullptr || copy(*picture.over, textures_[1], SDL_BLENDMODE_BLEND));
        SDL_RenderPresent(presenter_.get());
        if (is_copied || !presenter_ || driver_of(presenter_.get()) == "software") return;
        // The picture is too large for the GPU, or the GPU has no memory left. Later frames do without the GPU.
        textures_ = {};
        presenter_.reset();
        presenter_ = reopen_without_gpu(window_);
    }

    SdlWindow& window_;
    Presenter presenter_;
    std::array<Texture, 2> textures_;  // One for the game's picture, and one for the picture over it.
};

}  // namespace

Result<WindowWith<PixelSurface>> open_pixel_window(const std::string& title, Size size) {
    Result<std::unique_ptr<SdlWindow>> started = SdlWindow::start(true);
    if (!started) return started.problems();
    SdlWindow& window = **started;
    Presenter presenter = window.open(title, size, 0) ? create_presenter(window.handle()) : nullptr;
    if (!presenter) return no_window(SDL_GetError());
    return WindowWith<PixelSurface>{std::move(*started),
                                    std::make_unique<SdlPixelSurface>(window, std::move(presenter))};
}

Result<std::unique_ptr<PixelSurface>> switch_to_pixels(Window& window) {
    auto& sdl_window = static_cast<SdlWindow&>(window);
    Presenter presenter = reopen_without_gpu(sdl_window);
    if (!presenter) return no_window(SDL_GetError());
    return {std::make_unique<SdlPixelSurface>(sdl_window, std::move(presenter))};
}

}  // namespace bestiary::platform
