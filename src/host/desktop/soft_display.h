// The Display that renders on the CPU, and hands the finished pixels to the window.
#pragma once

#include <algorithm>
#include <cstdlib>

#include <bestiary/renderer.h>

#include "host/display.h"
#include "model/game.h"
#include "platform/window.h"

namespace bestiary::host {

class SoftDisplay final : public Display {
public:
    SoftDisplay(PixelSurface& surface, Workers& workers) : surface_(surface), workers_(workers) {}

    Result<Done> show(const Content& content, const DrawList& list, Rect destination, const Picture* over,
                      const Slide* slide) override {
        if (!is_same(content_, content)) {
            renderer_.emplace(content.atlas(), &workers_);
            content_ = content;
        }
        if (slide == nullptr) {
            renderer_->draw(list, image_);
        } else {
            image_ = Image(list.size);
            draw_at(slide->old_list, slide->old_at, slide->interface_quads);
            draw_at(list, slide->new_at, slide->interface_quads);
        }
        surface_.show({image_.pixels.data(), list.size, destination, game_of(content).smooth, over});
        return Done{};
    }

private:
    void draw_at(DrawList list, Point at, const std::vector<Quad>& interface_quads) {
        // Moving the interface against the picture makes it stand still in the window.
        for (Quad quad : interface_quads) {
            quad.at = {quad.at.x - static_cast<float>(at.x), quad.at.y - static_cast<float>(at.y)};
            list.quads.push_back(quad);
        }
        renderer_->draw(list, part_);
        const int width = image_.width - std::abs(at.x), left = std::max(at.x, 0);
        for (int y = std::max(at.y, 0); y < image_.height + std::min(at.y, 0) && width > 0; ++y) {
            std::copy_n(part_.pixels.data() + (y - at.y) * part_.width + left - at.x, width,
                        image_.pixels.data() + y * image_.width + left);
        }
    }

    PixelSurface& surface_;
    Workers& workers_;
    std::optional<Content> content_;  // Keeps the atlas alive.
    std::optional<SoftRenderer> renderer_;
    Image image_;
    Image part_;  // One of the two pictures of a slide.
};

}  // namespace bestiary::host
