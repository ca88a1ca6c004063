// The Display that renders with OpenGL ES 3 or WebGL 2. It rebuilds its renderer when the game's atlas changes, and
// when the GL context is lost and restored.
#pragma once

#include "host/display.h"
#include "platform/window.h"
#include "render/gl/renderer.h"

namespace bestiary::host {

class GlDisplay final : public Display {
public:
    GlDisplay(const Window& window, GlSurface& surface) : window_(window), surface_(surface) {}

    // Creates the renderer if necessary. Fails if the GPU cannot draw this content. `show` also calls this.
    Result<Done> prepare(const Content& content);
    Result<Done> show(const Content& content, const DrawList& list, Rect destination, const Picture* over) override;
    // Renders the list and reads the pixels back, without presenting them.
    Result<Image> picture(const Content& content, const DrawList& list);

private:
    const Window& window_;
    GlSurface& surface_;
    std::optional<Content> content_;          // Keeps the atlas alive.
    std::unique_ptr<gl::Renderer> renderer_;  // Null while the context is lost.
    int context_ = 0;                         // The number of the GL context that `renderer_` was created in.
};

}  // namespace bestiary::host
