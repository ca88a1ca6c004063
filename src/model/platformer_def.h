// The movement settings of a platformer body, except for its speed, gravity and jumps. Lengths are
// in pixels, and speeds are in pixels per tick.
#pragma once

#include <cstdint>

#include <bestiary/math.h>

#include <bestiary/content.h>

#include "model/layer.h"

namespace bestiary::model {

inline constexpr int max_jumps = 100;

struct PlatformerDef {
    int coyote_ticks = 0;  // How long after leaving a ledge a jump still counts as from the ground.
    Vec2 coyote_reach;     // The same allowance as a distance: out from the ledge, and down from it.
    int buffer_ticks = 0;  // How long a press of jump is remembered.
    Fixed jump_cut;        // The fraction of upward speed that remains when jump is released.
    Fixed fall_speed;
    Fixed corner;       // The largest overlap with a ceiling's corner that a jump slips past.
    Fixed air_control;  // The fraction of its acceleration that the body has in the air.
    Fixed max_rise;     // The steepest slope that the body can stand on, as its rise for each pixel of run.
    Fixed step_up;      // The highest step that the body walks up.
    Fixed climb_speed;
    Fixed wall_slide;  // The speed of sliding down a wall.
    Fixed dash_speed;
    int dash_ticks = 0;
    int dash_cooldown_ticks = 0;  // The cooldown after a dash.
    bool wall_jump = false;
    bool wary = true;  // Whether the body stops at ledges and hazards when its rules make it walk.

    bool operator==(const PlatformerDef&) const = default;
};

// A rule such as `on.touch.spring = ["bounce(80)"]`, in the form that pathfinding needs.
struct SpringDef {
    KindId spring{};
    Fixed height;
    bool needs_fall = false;  // The rule ends in `if falling`.
};

}  // namespace bestiary::model
