// Where some creatures went before an edit, to show beside where they go after it.
#pragma once

#include <string>
#include <vector>

#include <bestiary/tools/timeline.h>

#include "draw/canvas.h"
#include "tools/layer.h"

namespace bestiary::tools {

struct Ghost {
    struct Step {
        Vec2 at;
        std::string clip;
        Angle direction;
        std::uint32_t frame = 0;
    };

    CreatureId id;
    std::string kind;
    std::int64_t first_tick = 0;
    std::vector<Step> steps;

    const Step* step_at(std::int64_t tick) const {
        return tick >= first_tick && tick - first_tick < std::ssize(steps)
                   ? &steps[static_cast<std::size_t>(tick - first_tick)]
                   : nullptr;
    }
};

struct Ghosts {
    std::int64_t from = 0;
    std::int64_t to = -1;
    int level = 0;
    std::vector<Ghost> all;

    bool haunt(const World& world) const {
        return world.tick() >= from && world.tick() <= to && world.level() == level;
    }
};

// Plays from the present up to `to`, and comes back.
Ghosts trace_ghosts(World& world, Timeline& timeline, std::int64_t to);
// Those that stand where their creatures do are left out.
void draw_ghosts(const Ghosts& ghosts, const Simulation& sim, Canvas& canvas);

}  // namespace bestiary::tools
