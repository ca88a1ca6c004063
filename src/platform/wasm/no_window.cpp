// Under Node, the tools in WebAssembly have no window. A command that wants one ends here, once OpenGL has failed.
#include "platform/window.h"

namespace bestiary::platform {
namespace {

Problem no_window() {
    return {{}, "the npm package opens no window; `bestiary edit GAME` plays a game in your browser"};
}

}  // namespace

Result<WindowWith<PixelSurface>> open_pixel_window(const std::string& /*title*/, Size /*size*/) { return no_window(); }

Result<std::unique_ptr<PixelSurface>> switch_to_pixels(Window& /*window*/) { return no_window(); }

}  // namespace bestiary::platform
