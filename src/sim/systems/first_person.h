// The first-person view: turning with the mouse, a stick or keys, and the camera at a creature's eyes.
#pragma once

#include "sim/state/simulation.h"

namespace bestiary::sim {

// Whether this is a player in a first-person game, who faces where it is turned and not where it walks.
inline bool is_first_person_player(const Simulation& sim, Slot slot) {
    return sim.game->view == View::first_person && sim.kind_of(slot).uses.steers;
}

// Whether a creature is the one through whose eyes a first-person camera looks, or is carried by that one.
bool moves_with_viewer(const Simulation& sim, Slot slot, const FirstPersonCamera& camera);

// Returns how far the mouse has turned the creature in this tick.
Number degrees_by_mouse(const Simulation& sim, Slot slot);
// Implements BodyOperations::turn_by_player for a body that can face in any direction.
Angle free_turn(Simulation& sim, Slot slot);

// In a first-person game, turns each player that has health left by its input, and lets the one whom the camera follows
// look up and down. It does so in any state and during hit-stop, because a view that sticks feels broken.
void look_around(Simulation& sim);

void snap_first_person_camera(Simulation& sim, Slot viewer);
void move_first_person_camera(Simulation& sim, Slot viewer);

}  // namespace bestiary::sim
