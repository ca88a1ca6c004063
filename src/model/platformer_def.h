// What a platformer body can do, apart from the keys that are variables. Speeds are pixels a tick.
#pragma once

#include <cstdint>

#include <bestiary/math.h>

#include "model/layer.h"

namespace bestiary::model {

inline constexpr int max_jumps = 100;

struct PlatformerDef {
    int coyote_ticks = 0;
    Vec2 coyote_reach;  // Out from the ledge, and down from it.
    int buffer_ticks = 0;
    Fixed jump_cut;
    Fixed fall_speed;
    Fixed corner;
    Fixed air_control;
    Fixed climb_speed;
    Fixed wall_slide;
    Fixed dash_speed;
    int dash_ticks = 0;
    int dash_rest_ticks = 0;
    bool wall_jump = false;
    bool wary = true;

    bool operator==(const PlatformerDef&) const = default;
};

}  // namespace bestiary::model
