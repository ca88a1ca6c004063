// The Display that renders with OpenGL or WebGL 2. It rebuilds its renderer when the game's atlas changes, and when the
// GL context is lost and restored.
#pragma once

#include "host/display.h"
#include "platform/window.h"
#include "render/gl/renderer.h"

namespace bestiary::host {

class GlDisplay final : public Display {
public:
    GlDisplay(const Window& window, GlSurface& surface) : window_(window), surface_(surface) {}
    ~GlDisplay() override;

    // Creates the renderer if necessary. Fails if the GPU cannot draw this content. `show` also calls this.
    Result<Done> prepare(const Content& content);
    // Also fails if the GPU runs out of memory, or if a lost context stays lost for some seconds.
    Result<Done> show(const Content& content, const DrawList& list, Rect destination, const Picture* over,
                      const Slide* slide) override;
    bool scales_evenly() const override { return true; }
    // Call it after the pixels of one of the atlas's pictures have changed.
    void update_picture(PictureId picture) {
        if (renderer_ && surface_.context() == context_) renderer_->update_picture(picture);
    }
    // Renders the list and reads the pixels back, without presenting them.
    Result<Image> picture(const Content& content, const DrawList& list);

    // `show` draws these quads over each frame. Their coordinates are the window's pixels.
    DrawList front;

private:
    const Window& window_;
    GlSurface& surface_;
    std::optional<Content> content_;                   // Keeps the atlas alive.
    std::unique_ptr<gl::Renderer> renderer_;           // Null while the context is lost.
    int context_ = 0;                                  // The number of the GL context that `renderer_` was created in.
    std::optional<std::chrono::nanoseconds> lost_at_;  // When `show` found the context lost, if it still is.
};

}  // namespace bestiary::host
