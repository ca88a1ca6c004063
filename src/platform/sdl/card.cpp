#include "platform/sdl/card.h"

#include <algorithm>
#include <array>
#include <filesystem>
#include <string_view>

#include <SDL.h>

namespace bestiary::platform {

// It looks for the devices that Linux's drivers make.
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

bool is_imitation() {
    constexpr unsigned gl_renderer = 0x1F01;
    const auto get_string = reinterpret_cast<const char* (*)(unsigned)>(SDL_GL_GetProcAddress("glGetString"));
    const char* text = get_string != nullptr ? get_string(gl_renderer) : nullptr;
    const std::string_view name = text != nullptr ? text : "";
    constexpr std::array imitations{"llvmpipe", "softpipe", "SwiftShader"};
    return std::any_of(imitations.begin(), imitations.end(),
                       [&](const char* imitation) { return name.find(imitation) != std::string_view::npos; });
}

}  // namespace bestiary::platform
