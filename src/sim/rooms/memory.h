// Stores what a level remembers as play leaves it, and brings that back when play returns. The same records hold the
// travellers as they arrived, for a retry. A placement is an entry in a level's list of starting creatures.
#pragma once

#include "sim/state/simulation.h"

namespace bestiary::sim {

// Returns what a level remembers, or null if that is nothing.
const StoredRoom* memory_of(const WorldState& state, std::size_t level);
// Returns the tile in one cell of a level that is not being played. `memory` is that level's, or null.
std::uint32_t remembered_tile(const Game& game, const Level& level, const StoredRoom* memory, std::uint32_t cell);

// Replaces the memory of the present level. `travels` is true for the slots of the creatures that are leaving it.
void store_room(Simulation& sim, const std::vector<bool>& travels);
// Returns a record of the creatures in these slots.
StoredRoom stored_creatures(const Simulation& sim, const std::vector<bool>& slots);

// Brings back the stamps, the changed tiles, the explored cells and the level's variables.
void restore_terrain(Simulation& sim, const StoredRoom& room);
// Brings back the creatures without running any rule, and returns the new id for each record, which is null if its
// creature is gone. It sets `wanted` to false for each placement that the record accounts for. Call it just before
// `place_creatures`.
std::vector<CreatureId> restore_creatures(Simulation& sim, const StoredRoom& room, std::vector<bool>& wanted);
// Gives restored creatures their routes again, and their references to creatures that have just started afresh.
// `placed` is the result of `place_creatures`.
void restore_references(Simulation& sim, const std::vector<CreatureId>& restored,
                        const std::vector<CreatureId>& placed);

}  // namespace bestiary::sim
