// What pathfinding tells a walker to do in this tick.
#pragma once

#include <cstdint>

#include <bestiary/math.h>

#include "sim/layer.h"

namespace bestiary::sim {

struct PathStep {
    enum class Kind : std::uint8_t {
        straight,  // Walk straight to the goal.
        along,     // Walk in the direction `heading`.
        through,   // Walk through `point`, without slowing down.
        up_to,     // Stop at `point`, which is as near to the goal as it can get.
        unknown,   // The path is still being searched for.
        onto,      // Stop at `point`, and go on from there in a later tick.
        busy,      // Do not walk: the creature is jumping, climbing or waiting in line.
        there,     // Do not walk: the creature has climbed to the goal.
    };

    Kind kind = Kind::straight;
    std::uint8_t heading = 0;  // In 1/256 of a turn.
    Vec2 point;
};

}  // namespace bestiary::sim
