// Keeps a GL renderer in step with the content and with a context that may be lost at any time.
#pragma once

#include "host/display.h"
#include "platform/window.h"
#include "render/gl/renderer.h"

namespace bestiary::host {

class GlDisplay final : public Display {
public:
    GlDisplay(const Window& window, GlSurface& surface) : window_(window), surface_(surface) {}

    // Fails if the card cannot draw this content. `show` calls it too.
    Result<Done> prepare(const Content& content);
    Result<Done> show(const Content& content, const DrawList& list, Rect destination, const Picture* over) override;
    // Draws without showing.
    Result<Image> picture(const Content& content, const DrawList& list);

private:
    const Window& window_;
    GlSurface& surface_;
    std::optional<Content> content_;          // Keeps the atlas alive.
    std::unique_ptr<gl::Renderer> renderer_;  // Null while the context is lost.
    int context_ = 0;
};

}  // namespace bestiary::host
