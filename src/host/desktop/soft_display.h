// The Display that renders on the CPU, and hands the finished pixels to the window.
#pragma once

#include <bestiary/renderer.h>

#include "host/display.h"
#include "model/game.h"
#include "platform/window.h"

namespace bestiary::host {

class SoftDisplay final : public Display {
public:
    SoftDisplay(PixelSurface& surface, Workers& workers) : surface_(surface), workers_(workers) {}

    Result<Done> show(const Content& content, const DrawList& list, Rect destination, const Picture* over) override {
        if (!is_same(content_, content)) {
            renderer_.emplace(content.atlas(), &workers_);
            content_ = content;
        }
        renderer_->draw(list, image_);
        surface_.show({image_.pixels.data(), list.size, destination, game_of(content).smooth, over});
        return Done{};
    }

private:
    PixelSurface& surface_;
    Workers& workers_;
    std::optional<Content> content_;  // Keeps the atlas alive.
    std::optional<SoftRenderer> renderer_;
    Image image_;
};

}  // namespace bestiary::host
