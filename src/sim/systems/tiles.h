// Lets rules read and change the level's tiles.
#pragma once

#include "sim/state/simulation.h"

namespace bestiary::sim {

// Returns the index of the cell at a point, or nothing if the point is none or outside the level.
std::optional<std::uint32_t> cell_at(const Simulation& sim, Value point);
Value tile_name_at(const Simulation& sim, Value point);
// Implements `my_tile`: returns where the creature would stand if it were in the middle of its tile.
Vec2 tile_position_of(const Simulation& sim, Slot slot);

// Returns the tile that `set_tile` puts in a cell, given the first tile that has the name. Many shapes can share a
// name, so a shaped cell that is given the name that it has in the map gets its own shape back.
std::uint16_t tile_to_place(const Simulation& sim, std::uint32_t cell, std::uint16_t named);
// Implements `set_tile`. The change waits for `apply_tiles`, so that all rules of one tick see the same tiles.
void queue_tile(Simulation& sim, Value point, Value name);
void apply_tiles(Simulation& sim);
// Returns a hash of a level's size, its original tiles and the game's table of collisions. Levels with equal hashes
// collide alike, which tells a save whether its level has been edited.
std::uint64_t collision_hash(const Game& game, std::size_t level);
std::uint64_t collision_hash(const Game& game, Size size, const std::vector<std::uint16_t>& cells);

// Rebuilds Simulation::composed and Simulation::changed_cells. Call it after the state has been replaced, as by loading
// a snapshot.
void rebuild_cells(Simulation& sim);

}  // namespace bestiary::sim
