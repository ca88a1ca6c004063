// Computes particles. They have no state of their own: each one's position and colour follow from the age of its burst,
// so rewinding and pausing work with no extra code.
#pragma once

#include <functional>

#include <bestiary/draw_list.h>

#include "draw/layer.h"
#include "sim/state/simulation.h"

namespace bestiary::draw {

// One particle at the moment that is being drawn.
struct Particle {
    Vec2 from;               // Where its burst was emitted, in ground coordinates.
    Vec2 direction;          // The unit vector along which it moves over the ground.
    float distance = 0;      // How many pixels it is from `from`.
    float drop = 0;          // How many pixels it has fallen. It is negative while the particle is above its start.
    float elevation = 0;     // In the first-person view, how steeply it flies upwards, in degrees.
    Cutout cutout;           // Its sprite frame, with the pivot at the centre.
    bool is_square = false;  // It has no sprite, and is drawn as a plain square.
    Fixed size;              // The width of a square in pixels, or the scale of a sprite.
    Color tint;
    int layer = 0;
    Blend blend = Blend::normal;
    bool glows = false;
};

// Visits each live particle. `progress` runs from 0 for the previous tick to 1 for the current tick.
void each_particle(const Simulation& sim, float progress, const std::function<void(const Particle&)>& visit);

}  // namespace bestiary::draw
