// Finds the creatures near a box, through the spatial hashes, and keeps those hashes up to date.
#pragma once

#include "sim/state/simulation.h"

namespace bestiary::sim {

// A kind with at most this many creatures is quicker to loop over than to look up.
inline constexpr std::size_t few_creatures = 32;

// Call it as a tick begins. The hashes are then the same whether or not the world was restored from a snapshot.
void renew_spatial_hashes(Simulation& sim);
// Rebuilds one hash, if it is not `fresh`. A hash that has no creatures is left unbuilt, and so is one that serves no
// crowd and has at most `few_creatures`.
void refresh_spatial_hash(Simulation& sim, std::size_t hash);

inline void refresh_solids(Simulation& sim) {
    for (const KindId kind : sim.game->solid_kinds)
        refresh_spatial_hash(sim, sim.game->kind(kind).physics.spatial_hash);
}

inline void invalidate_spatial_hash(Simulation& sim, const Kind& kind) {
    sim.spatial_hashes[kind.physics.spatial_hash].fresh = false;
}

// Calls `visit(index)` for each up-to-date hash of the crowd that this hash belongs to. A crowd has one for each size
// of body, and they are adjacent in the list.
template <typename Visit>
void each_spatial_hash_of_crowd(const Simulation& sim, std::size_t hash, Visit visit) {
    const std::vector<SpatialHashDef>& defs = sim.game->spatial_hashes;
    const CrowdId crowd = defs[hash].crowd;
    while (hash > 0 && defs[hash - 1].crowd == crowd) --hash;
    for (; hash < defs.size() && defs[hash].crowd == crowd; ++hash) {
        if (sim.spatial_hashes[hash].fresh) visit(hash);
    }
}

// Returns null if the kind's hash is out of date, or if the kind has too few creatures to need one.
inline const SpatialHash* spatial_hash_for(const Simulation& sim, KindId kind) {
    const SpatialHash& hash = sim.spatial_hashes[sim.game->kind(kind).physics.spatial_hash];
    return hash.fresh && sim.all(kind).size() > few_creatures ? &hash : nullptr;
}

// A quick test that returns false only if the creature's position was never within `margin` of the box in its last
// move.
inline bool has_come_near(const Simulation& sim, Slot slot, const Box& box, Fixed margin) {
    const Vec2 at = sim.creatures.position[slot], was = sim.creatures.previous_position[slot];
    const auto meets = [&](Fixed now, Fixed before, Fixed low, Fixed size) {
        const std::int64_t reach = margin.raw + std::abs(std::int64_t{now.raw} - before.raw);
        return static_cast<std::uint64_t>(reach + now.raw - low.raw) <=
               static_cast<std::uint64_t>(2 * reach + size.raw);
    };
    return meets(at.x, was.x, box.x, box.width) && meets(at.y, was.y, box.y, box.height);
}

// Calls `visit(slot)` for each creature of this kind whose position is within `margin` of the box, or was during its
// last move, and perhaps for some others. It does nothing once the tick's effort is used up (see Simulation::spend).
template <typename Visit>
void each_near(const Simulation& sim, KindId kind, const Box& box, Fixed margin, Visit visit) {
    const SpatialHash* hash = spatial_hash_for(sim, kind);
    if (hash == nullptr) {
        if (!sim.spend(sim.all(kind).size())) return;
        for (const Slot slot : sim.all(kind)) visit(slot);
        return;
    }
    if (!sim.spend(0)) return;
    margin += hash->travel + hash->slack;
    sim.spend(hash->each_within({box.x - margin, box.y - margin}, {box.right() + margin, box.bottom() + margin},
                                [&](std::size_t index) {
                                    const Slot slot = hash->slots[index];
                                    if (sim.creatures.kind[slot] == kind) visit(slot);
                                }));
}

}  // namespace bestiary::sim
