// The system that moves platformer bodies, and what rules can ask of them.
#pragma once

#include "sim/state/simulation.h"

namespace bestiary::sim {

// Null for a free body.
inline const PlatformerState* platformer_state_of(const Simulation& sim, Slot slot) {
    return sim.kind_of(slot).is_platformer() ? &sim.platformer_states[slot] : nullptr;
}

// One of the questions from ExprOp::grounded to ExprOp::has_way.
bool ask_footing(const Simulation& sim, Slot slot, ExprOp question);
// The clip that its state shows as it now moves.
ClipId clip_for_footing(const Simulation& sim, Slot slot);

// One of the verbs from ActionOp::jump to ActionOp::dash. A free body does nothing.
void order(Simulation& sim, Slot slot, ActionOp verb, Fixed height = 0);

// At rest, there or as near as it fits.
void place_platformer(Simulation& sim, Slot slot, Vec2 wanted);
// After free bodies, which may carry them.
void move_platformers(Simulation& sim);

}  // namespace bestiary::sim
