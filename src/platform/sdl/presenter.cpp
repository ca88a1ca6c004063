// With no graphics card, Mesa imitates one. That takes more memory than a whole game, and thrice the time of a copy.
#include "platform/sdl/presenter.h"

#include <algorithm>
#include <array>
#include <filesystem>
#include <string_view>

namespace bestiary {
namespace {

// Asking GL would load the imitation, so this looks for the devices that Linux's drivers make.
bool may_have_card() {
#ifdef __linux__
    constexpr std::array devices{"/dev/dri", "/dev/nvidiactl", "/dev/dxg", "/dev/mali0"};
    return std::any_of(devices.begin(), devices.end(), [](const char* device) {
        std::error_code ignored;
        return std::filesystem::exists(device, ignored);
    });
#else
    return true;
#endif
}

bool is_imitation(SDL_Renderer* renderer) {
    SDL_RendererInfo info{};
    if (SDL_GetRendererInfo(renderer, &info) != 0 || !std::string_view(info.name).starts_with("opengl")) return false;
    constexpr unsigned gl_renderer = 0x1F01;
    const auto get_string = reinterpret_cast<const char* (*)(unsigned)>(SDL_GL_GetProcAddress("glGetString"));
    const char* text = get_string != nullptr ? get_string(gl_renderer) : nullptr;
    const std::string_view name = text != nullptr ? text : "";
    return name.starts_with("llvmpipe") || name.starts_with("softpipe");
}

}  // namespace

Owned<SDL_Renderer, SDL_DestroyRenderer> create_presenter(SDL_Window* window) {
    Owned<SDL_Renderer, SDL_DestroyRenderer> renderer;
    // Under Wayland, SDL's software itself presents through GL.
    const bool chooses =
        std::string_view(SDL_GetCurrentVideoDriver()) == "x11" && SDL_GetHint(SDL_HINT_RENDER_DRIVER) == nullptr;
    if (!chooses || may_have_card()) {
        renderer.reset(SDL_CreateRenderer(window, -1, SDL_RENDERER_PRESENTVSYNC));
        if (!chooses || (renderer && !is_imitation(renderer.get()))) return renderer;
        renderer.reset();
    }
    SDL_SetHint(SDL_HINT_FRAMEBUFFER_ACCELERATION, "0");
    renderer.reset(SDL_CreateRenderer(window, -1, SDL_RENDERER_SOFTWARE | SDL_RENDERER_PRESENTVSYNC));
    return renderer;
}

}  // namespace bestiary
