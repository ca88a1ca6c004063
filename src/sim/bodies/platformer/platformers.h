// The system that moves platformer bodies, and what rules can ask of them.
#pragma once

#include "sim/state/simulation.h"

namespace bestiary::sim {

// Returns null if the creature is no platformer.
inline const PlatformerState* platformer_state_of(const Simulation& sim, Slot slot) {
    return sim.kind_of(slot).is_platformer() ? &sim.platformer_states[slot] : nullptr;
}

// Computes one of the conditions from ExprOp::grounded to ExprOp::has_way. In a game with height, they describe a
// creature's flight. For any other body that is no platformer, `grounded` is true and the rest are false.
bool test_movement_state(const Simulation& sim, Slot slot, ExprOp condition);
// Returns the clip that the creature's state shows for how it now moves: idle, walk, rise, fall, climb, cling or dash.
ClipId clip_for_footing(const Simulation& sim, Slot slot);

// Carries out one of the actions from ActionOp::jump to ActionOp::dash. `height`, in pixels, is used only by `bounce`.
// A creature with height can `jump` and `bounce`. For any other that is no platformer, it does nothing.
void request_move(Simulation& sim, Slot slot, ActionOp action, Fixed height = 0);

// Puts the body at rest at the point, or as near to it as it fits.
void place_platformer(Simulation& sim, Slot slot, Vec2 wanted);
// Call it after free bodies have moved, because they may be the moving platforms that carry platformers.
void move_platformers(Simulation& sim);

}  // namespace bestiary::sim
