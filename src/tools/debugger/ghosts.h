// Ghosts show the effect of an edit. They record where up to 32 moving creatures in view went before the edit, and are
// drawn as translucent copies while the same seconds are replayed with the edit.
#pragma once

#include <string>
#include <vector>

#include <bestiary/tools/timeline.h>

#include "draw/canvas.h"
#include "tools/layer.h"

namespace bestiary::tools {

// The recorded movement of one creature.
struct Ghost {
    // The creature's position and animation frame in one tick.
    struct Step {
        Vec2 at;
        std::string clip;
        Angle direction;
        std::uint32_t frame = 0;
        Fixed z;
    };

    CreatureId id;
    std::string kind;
    std::int64_t first_tick = 0;
    std::vector<Step> steps;  // One for each tick, starting at `first_tick`.

    const Step* step_at(std::int64_t tick) const {
        return tick >= first_tick && tick - first_tick < std::ssize(steps)
                   ? &steps[static_cast<std::size_t>(tick - first_tick)]
                   : nullptr;
    }
};

// The ghosts recorded in one level, from tick `from` to tick `to` inclusive.
struct Ghosts {
    std::int64_t from = 0;
    std::int64_t to = -1;
    int level = 0;
    std::vector<Ghost> all;

    // Whether the world is in the level and range of ticks that the ghosts were recorded in.
    bool covers(const World& world) const {
        return world.tick() >= from && world.tick() <= to && world.level() == level;
    }
};

// Records ghosts by playing the timeline from the current tick up to `to`, and then seeks back. It stops early if the
// timeline or the level ends.
Ghosts record_ghosts(World& world, Timeline& timeline, std::int64_t to);
// Draws the ghosts for the current tick, except any that is exactly where its creature now is.
void draw_ghosts(const Ghosts& ghosts, const Simulation& sim, Canvas& canvas);

}  // namespace bestiary::tools
