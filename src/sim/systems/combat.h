#pragma once

#include "sim/state/simulation.h"

namespace bestiary::sim {

// Whether a hit could land on it now.
bool can_be_hit(const Simulation& sim, Slot slot);
bool is_invulnerable(const Simulation& sim, Slot slot);
// The rule `in_reach`.
bool in_reach(const Simulation& sim, Slot slot);
// The rule `threatened`, as it would be after a move by `shift`.
bool is_threatened(const Simulation& sim, Slot slot, GroupId by, Vec2 shift = {});

// Makes the hit of the creature's state strike in this tick, as it does on this frame of its clip.
void activate_hitbox(Simulation& sim, Slot slot, std::uint32_t frame);
// Finds all of this tick's hits before it applies any, so that two can kill each other.
void resolve_hits(Simulation& sim);

}  // namespace bestiary::sim
