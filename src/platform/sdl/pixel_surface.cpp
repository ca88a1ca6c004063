// Puts a finished picture on the screen: through the graphics card if there is one, or else SDL's own software.
#include <string_view>

#include "platform/sdl/card.h"
#include "platform/sdl/window.h"

namespace bestiary {
namespace {

using Presenter = Owned<SDL_Renderer, SDL_DestroyRenderer>;

bool uses_gl(SDL_Renderer* renderer) {
    SDL_RendererInfo info{};
    return SDL_GetRendererInfo(renderer, &info) == 0 && std::string_view(info.name).starts_with("opengl");
}

Presenter create_presenter(SDL_Window* window) {
    // Under Wayland, SDL's software itself presents through GL.
    const bool chooses =
        std::string_view(SDL_GetCurrentVideoDriver()) == "x11" && SDL_GetHint(SDL_HINT_RENDER_DRIVER) == nullptr;
    if (!chooses || may_have_card()) {
        Presenter presenter(SDL_CreateRenderer(window, -1, SDL_RENDERER_PRESENTVSYNC));
        if (!chooses || (presenter && !(uses_gl(presenter.get()) && is_imitation()))) return presenter;
    }
    SDL_SetHint(SDL_HINT_FRAMEBUFFER_ACCELERATION, "0");
    return Presenter(SDL_CreateRenderer(window, -1, SDL_RENDERER_SOFTWARE | SDL_RENDERER_PRESENTVSYNC));
}

class SdlPixelSurface final : public PixelSurface {
public:
    SdlPixelSurface(SdlWindow& window, Presenter presenter) : window_(window), presenter_(std::move(presenter)) {}

    void show(const Picture& picture) override {
        if (window_.take_device_reset() || !texture_ || picture.size != texture_size_) {
            texture_size_ = picture.size;
            texture_.reset(SDL_CreateTexture(presenter_.get(), SDL_PIXELFORMAT_RGBA32, SDL_TEXTUREACCESS_STREAMING,
                                             picture.size.width, picture.size.height));
        }
        const auto [x, y, width, height] = picture.destination;
        const SDL_Rect destination{x, y, width, height};
        const bool filters = picture.smooth && Size{width, height} != picture.size;
        SDL_SetTextureScaleMode(texture_.get(), filters ? SDL_ScaleModeLinear : SDL_ScaleModeNearest);
        SDL_UpdateTexture(texture_.get(), nullptr, picture.rgba, picture.size.width * 4);
        SDL_RenderClear(presenter_.get());
        SDL_RenderCopy(presenter_.get(), texture_.get(), nullptr, &destination);
        SDL_RenderPresent(presenter_.get());
        window_.wait_for_refresh();
    }

private:
    SdlWindow& window_;
    Presenter presenter_;
    Owned<SDL_Texture, SDL_DestroyTexture> texture_;
    Size texture_size_;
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

}  // namespace bestiary
