// Reads a creature's height above the ground. All that height needs is stored in variables, and only in the kinds that
// can leave the ground. sim/bodies/height changes them.
#pragma once

#include "sim/state/keys.h"

namespace bestiary::sim {

inline Fixed z_of(const Simulation& sim, Slot slot) { return keys_of(sim, slot).fixed(VariableId::z); }
// Returns how fast the creature is rising, in pixels per tick.
inline Fixed z_speed_of(const Simulation& sim, Slot slot) { return sim.number(slot, VariableId::z_speed).to_fixed(); }
// Returns the height of what the creature stands on, or would land on.
inline Fixed floor_of(const Simulation& sim, Slot slot) { return sim.number(slot, VariableId::z_floor).to_fixed(); }

// Returns the heights that a body fills. In a game without height, that is all of them.
inline Heights heights_of(const Simulation& sim, Slot slot) {
    if (!sim.game->has_height) return {};
    const Fixed z = z_of(sim, slot);
    return {z, z + keys_of(sim, slot).fixed(VariableId::body_height)};
}

// Returns the heights that a creature's hit reaches.
inline Heights heights_of(const Simulation& sim, Slot slot, const Hit& hit) {
    if (!hit.z) return heights_of(sim, slot);
    const Fixed z = z_of(sim, slot);
    return {z + hit.z->low, z + hit.z->high};
}

// Ranges that only touch do not overlap, so a body can slide along the top of a solid creature.
inline bool overlaps(Heights a, Heights b) { return a.low < b.high && b.low < a.high; }
// Here touching is enough, so a hit along the ground reaches whoever stands on it.
inline bool meets(Heights a, Heights b) { return a.low <= b.high && b.low <= a.high; }

}  // namespace bestiary::sim
