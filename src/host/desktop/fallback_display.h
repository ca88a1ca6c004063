// The Display that renders with OpenGL for as long as the graphics card works, and in software from then on.
#pragma once

#include "host/desktop/soft_display.h"
#include "host/gl_display.h"

namespace bestiary::host {

class FallbackDisplay final : public Display {
public:
    // `window` and `surface` are from `open_gl_window`. The software renderer uses `workers`.
    FallbackDisplay(Window& window, std::unique_ptr<GlSurface> surface, Workers& workers);

    // When the card fails, this prints one warning and draws the same frame in software. It fails only if the
    // window cannot show pixels either, and must not be called after that.
    Result<Done> show(const Content& content, const DrawList& list, Rect destination, const Picture* over,
                      const Slide* slide) override;
    bool scales_evenly() const override { return display_->scales_evenly(); }

private:
    Window& window_;
    Workers& workers_;
    std::unique_ptr<GlSurface> gl_surface_;
    std::unique_ptr<PixelSurface> pixel_surface_;
    std::unique_ptr<Display> display_;  // Draws on whichever of the two surfaces exists.
};

}  // namespace bestiary::host
