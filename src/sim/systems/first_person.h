// Turning by hand, and the camera that looks through a creature's eyes.
#pragma once

#include "sim/state/simulation.h"

namespace bestiary::sim {

// It looks where its player turns it, and not where it goes.
inline bool is_looked_through(const Simulation& sim, Slot slot) {
    return sim.game->view == View::first_person && sim.kind_of(slot).uses.steers;
}

// How far its player has moved the mouse in this tick.
Number degrees_by_mouse(const Simulation& sim, Slot slot);
// BodyOperations::turn_by_player for a body that can face any way.
Angle free_turn(Simulation& sim, Slot slot);

// In any state and through any hit-stop, since a view that sticks feels broken.
void look_around(Simulation& sim);

void snap_first_person_camera(Simulation& sim, Slot viewer);
void move_first_person_camera(Simulation& sim, Slot viewer);

}  // namespace bestiary::sim
