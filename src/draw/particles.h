// A particle's place and look are worked out from its burst's age, so rewinding and pausing need nothing more.
#pragma once

#include <functional>

#include <bestiary/draw_list.h>

#include "draw/layer.h"
#include "sim/state/simulation.h"

namespace bestiary::draw {

struct Particle {
    Vec2 from;
    Vec2 way;  // Of length 1, on the ground.
    float far = 0;
    float drop = 0;
    Cutout cutout;  // About its middle.
    bool is_square = false;
    Fixed size;
    Color tint;
    int layer = 0;
};

// `progress` is from the tick before (0) to the present one (1).
void each_particle(const Simulation& sim, float progress, const std::function<void(const Particle&)>& visit);

}  // namespace bestiary::draw
