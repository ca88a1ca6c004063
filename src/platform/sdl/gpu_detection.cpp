#include "platform/sdl/gpu_detection.h"

#include <algorithm>
#include <array>
#include <filesystem>

#include <SDL.h>
#include <SDL_opengl.h>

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
    const auto get_string = reinterpret_cast<decltype(&glGetString)>(SDL_GL_GetProcAddress("glGetString"));
    const GLubyte* name = get_string != nullptr ? get_string(GL_RENDERER) : nullptr;
    return name != nullptr && is_software_renderer(reinterpret_cast<const char*>(name));
}

bool is_software_renderer(std::string_view name) {
    constexpr std::array software_renderers{"llvmpipe", "softpipe", "SwiftShader", "GDI Generic",
                                            "Microsoft Basic Render Driver"};
    return std::any_of(software_renderers.begin(), software_renderers.end(),
                       [&](const char* renderer) { return name.find(renderer) != std::string_view::npos; });
}

}  // namespace bestiary::platform
