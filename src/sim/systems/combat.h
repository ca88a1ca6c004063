// Combat: finds where hitboxes overlap hurtboxes, and applies damage, knockback and hit-stop.
#pragma once

#include "sim/state/simulation.h"

namespace bestiary::sim {

// Whether a hit could land on the creature now.
bool can_be_hit(const Simulation& sim, Slot slot);
bool is_invulnerable(const Simulation& sim, Slot slot);
// Implements the rule `in_reach`: whether the creature's attack would hit its target from here, if it turned to face
// that target.
bool in_reach(const Simulation& sim, Slot slot);
// Implements the rule `threatened`: whether an attack by a member of the group would hit the creature, if the creature
// had moved by `shift`. The attack need not be under way.
bool is_threatened(const Simulation& sim, Slot slot, GroupId by, Vec2 shift = {});

// Makes the hit of the creature's state active in this tick, with the hitboxes of this frame of its clip, counted from
// 0.
void activate_hitbox(Simulation& sim, Slot slot, std::uint32_t frame);
// Finds all of this tick's hits before it applies any, so that two creatures can kill each other.
void resolve_hits(Simulation& sim);

}  // namespace bestiary::sim
