// Finds who carries a rider, which is a creature that is attached to its owner.
#pragma once

#include "core/limits.h"
#include "sim/state/simulation.h"

namespace bestiary::sim {

// Returns the creature at the bottom of a stack of riders. One that rides nobody is its own carrier.
inline Slot carrier_of(const Simulation& sim, Slot slot) {
    for (int depth = 0; depth < limits::nesting && sim.kind_of(slot).physics.rides; ++depth) {
        const CreatureId owner = sim.creatures.owner[slot];
        if (!sim.creatures.alive(owner) || is_director(owner.slot)) break;
        slot = owner.slot;
    }
    return slot;
}

// Whether a creature is the one through whose eyes a first-person camera looks, or is carried by that one.
inline bool moves_with_viewer(const Simulation& sim, Slot slot, const FirstPersonCamera& camera) {
    return sim.game->view == View::first_person &&
           (sim.creatures.id(slot) == camera.viewer || sim.creatures.id(carrier_of(sim, slot)) == camera.viewer);
}

}  // namespace bestiary::sim
