#pragma once

#include <bestiary/renderer.h>
#include <bestiary/threads.h>

#include "content/game.h"
#include "platform/window.h"
#include "player/display.h"

namespace bestiary {

class SoftDisplay final : public Display {
public:
    SoftDisplay(PixelSurface& surface, int threads) : surface_(surface), workers_(make_thread_pool(threads)) {}

    Result<Done> show(const Content& content, const DrawList& list, Rect destination) override {
        if (!is_same(content_, content)) {
            renderer_.emplace(content.atlas(), workers_.get());
            content_ = content;
        }
        renderer_->draw(list, image_);
        surface_.show({image_.pixels.data(), list.size, destination, content.game().smooth});
        return Done{};
    }

private:
    PixelSurface& surface_;
    std::unique_ptr<Workers> workers_;
    std::optional<Content> content_;  // Keeps the atlas alive.
    std::optional<SoftRenderer> renderer_;
    Image image_;
};

}  // namespace bestiary
