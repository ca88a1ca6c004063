#include "platform/sdl/gpu_detection.h"

#include <algorithm>
#include <array>
#include <filesystem>
#include <string_view>

#include <SDL.h>

namespace bestiary::platform {

// On Linux, every GPU driver creates one of these device files.
bool may_have_gpu() {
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

bool is_software_gl() {
    constexpr unsigned gl_renderer = 0x1F01;
    const auto get_string = reinterpret_cast<const char* (*)(unsigned)>(SDL_GL_GetProcAddress("glGetString"));
    const char* text = get_string != nullptr ? get_string(gl_renderer) : nullptr;
    const std::string_view name = text != nullptr ? text : "";
    constexpr std::array software_renderers{"llvmpipe", "softpipe", "SwiftShader"};
    return std::any_of(software_renderers.begin(), software_renderers.end(),
                       [&](const char* renderer) { return name.find(renderer) != std::string_view::npos; });
}

}  // namespace bestiary::platform
