// A level's walls, floors and ceilings, for the first person.
#pragma once

#include <bestiary/scene.h>

#include "draw/layer.h"
#include "sim/state/simulation.h"

namespace bestiary::draw {

Surface surface_of(const Simulation& sim, const SurfaceLook& finish);

// `window` is in tiles, and within the level.
void fill_scene_cells(const Simulation& sim, Rect window, Scene& scene);

}  // namespace bestiary::draw
