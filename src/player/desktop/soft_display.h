#pragma once

#include <bestiary/renderer.h>

#include "content/game.h"
#include "platform/window.h"
#include "player/display.h"

namespace bestiary {

class SoftDisplay final : public Display {
public:
    SoftDisplay(PixelSurface& surface, Workers& workers) : surface_(surface), workers_(workers) {}

    Result<Done> show(const Content& content, const DrawList& list, Rect destination, const Picture* over) override {
        if (!is_same(content_, content)) {
            renderer_.emplace(content.atlas(), &workers_);
            content_ = content;
        }
        renderer_->draw(list, image_);
        surface_.show({image_.pixels.data(), list.size, destination, content.game().smooth, over});
        return Done{};
    }

private:
    PixelSurface& surface_;
    Workers& workers_;
    std::optional<Content> content_;  // Keeps the atlas alive.
    std::optional<SoftRenderer> renderer_;
    Image image_;
};

}  // namespace bestiary
