// Draws afterimages and floating texts. Like a particle, each looks as its age says, so rewinding and pausing work with
// no extra code. `progress` runs from 0 for the previous tick to 1 for the current tick.
#pragma once

#include "draw/canvas.h"
#include "sim/systems/animation.h"

namespace bestiary::draw {

// An afterimage at the moment that is being drawn.
struct ShownAfterimage {
    const Kind& kind;
    DrawSettings settings;
    Quad look;  // As `look_of` gives it.
    Pose pose;
    Fixed art_scale;
};

// `seen_as` overrides the facing direction, as the first-person view must.
ShownAfterimage shown_afterimage(const Simulation& sim, const Afterimage& image, float progress,
                                 std::optional<Angle> seen_as = {});

// Draws the floating texts of a 2D view.
void draw_floating_texts(const Simulation& sim, const Canvas& canvas, const DevicesInUse& devices, DrawList& list);
// Adds the afterimages and the floating texts to a first-person list, whose scene has its camera already.
void draw_fading_in_scene(const Simulation& sim, const Canvas& canvas, const DevicesInUse& devices, DrawList& list);

}  // namespace bestiary::draw
