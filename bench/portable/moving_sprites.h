// Fills the draw list of the sprites workloads. bestiary-bench and the browser's benchmark both use it.
#pragma once

#include <vector>

#include <bestiary/draw_list.h>

#include "../generated_art.h"

namespace bestiary::bench {

struct MovingSprites {
    static constexpr Size screen{1280, 720};
    static constexpr int cell = 64;

    struct Mover {
        Point start;
        Point velocity;
        int row = 0;
        int phase = 0;
        int size = cell;
        bool flip = false;
    };

    struct Picture {
        PictureId id = PictureId::none;
        FloatPair pivot;  // The top left corner of the untrimmed picture.
    };

    const DrawList& list_for(int frame) {
        list.quads.clear();
        add(background, {}, 1, false, 0);
        int depth = 0;
        for (const Mover& mover : movers) {
            const int left = wrap(mover.start.x + mover.velocity.x * frame, screen.width) - mover.size / 2;
            const int top = wrap(mover.start.y + mover.velocity.y * frame, screen.height) - mover.size / 2;
            add(cells[mover.row][(mover.phase + frame) / 4 % sheet_cells], {mover.flip ? left + mover.size : left, top},
                static_cast<float>(mover.size) / cell, mover.flip, ++depth);
        }
        list.sort();
        return list;
    }

    void add(const Picture& picture, Point corner, float scale, bool flip, int depth) {
        if (picture.id == PictureId::none) return;
        Quad& quad = list.quads.emplace_back();
        quad.picture = picture.id;
        quad.at = {static_cast<float>(corner.x), static_cast<float>(corner.y)};
        quad.pivot = picture.pivot;
        quad.scale = {scale, scale};
        quad.flip_x = flip;
        quad.depth = static_cast<float>(depth);
    }

    std::vector<Mover> movers;
    Picture background;
    Picture cells[sheet_cells][sheet_cells];
    DrawList list{.size = screen};
};

}  // namespace bestiary::bench
