#include "host/desktop/fallback_display.h"

namespace bestiary::host {

FallbackDisplay::FallbackDisplay(Window& window, std::unique_ptr<GlSurface> surface, Workers& workers)
    : window_(window),
      workers_(workers),
      gl_surface_(std::move(surface)),
      display_(std::make_unique<GlDisplay>(window, *gl_surface_)) {}

Result<Done> FallbackDisplay::show(const Content& content, const DrawList& list, Rect destination, const Picture* over,
                                   const Slide* slide) {
    Result<Done> shown = display_->show(content, list, destination, over, slide);
    if (shown || !gl_surface_) return shown;

    print({{.message = shown.problems().front().message + "; switching to the software renderer", .warning = true}});
    display_.reset();
    gl_surface_.reset();
    Result<std::unique_ptr<PixelSurface>> surface = switch_to_pixels(window_);
    if (!surface) return surface.problems();
    pixel_surface_ = std::move(*surface);
    display_ = std::make_unique<SoftDisplay>(*pixel_surface_, workers_);
    return display_->show(content, list, destination, over, slide);
}

}  // namespace bestiary::host
