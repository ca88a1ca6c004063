// Fills the draw list of the sprites workloads. bestiary-bench and the browser's benchmark both use it.
#pragma once

#include <vector>

#include <bestiary/draw_list.h>

#include "../generated_art.h"

namespace bestiary::bench {

struct MovingSprites {
    static constexpr Size screen{1280, 720};
    static constexpr int cell = 64;

    // The screen wraps round, so positions and speeds can be stored with no sign.
    struct Mover {
        unsigned x, y, vx, vy, row, phase;
        int size;
        bool flip;
    };

    static Mover mover_of(Point start, Point velocity, int row, int phase, int size, bool flip) {
        const auto wrapped = [](int value, int side) { return static_cast<unsigned>(wrap(value, side)); };
        return {wrapped(start.x, screen.width),
                wrapped(start.y, screen.height),
                wrapped(velocity.x, screen.width),
                wrapped(velocity.y, screen.height),
                static_cast<unsigned>(row),
                static_cast<unsigned>(phase),
                size,
                flip};
    }

    struct Picture {
        PictureId id = PictureId::none;
        FloatPair pivot;  // The top left corner of the untrimmed picture.
    };

    // Every quad is written anew, as a game's are.
    const DrawList& list_for(int frame) {
        list.quads.resize(movers.size() + 1);
        Quad* next = list.quads.data();
        float depth = 0;
        const auto add = [&](const Picture& picture, Point corner, float scale, bool flip) {
            if (picture.id == PictureId::none) return;
            *next++ = {.picture = picture.id,
                       .at = {static_cast<float>(corner.x), static_cast<float>(corner.y)},
                       .pivot = picture.pivot,
                       .scale = {scale, scale},
                       .flip_x = flip,
                       .depth = ++depth};
        };
        add(background, {}, 1, false);
        const auto time = static_cast<unsigned>(frame);
        for (const Mover& mover : movers) {
            const int left = static_cast<int>((mover.x + mover.vx * time) % screen.width) - mover.size / 2;
            const int top = static_cast<int>((mover.y + mover.vy * time) % screen.height) - mover.size / 2;
            add(cells[mover.row][(mover.phase + time) / 4 % sheet_cells], {mover.flip ? left + mover.size : left, top},
                static_cast<float>(mover.size) / cell, mover.flip);
        }
        list.quads.resize(static_cast<std::size_t>(next - list.quads.data()));
        list.sort();
        return list;
    }

    std::vector<Mover> movers;
    Picture background;
    Picture cells[sheet_cells][sheet_cells];
    DrawList list{.size = screen};
};

}  // namespace bestiary::bench
