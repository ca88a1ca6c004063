// Lets rules read and change the level's tiles.
#pragma once

#include <algorithm>

#include "sim/state/simulation.h"

namespace bestiary::sim {

// Returns the index of the cell at a point, or nothing if the point is none or outside the level.
std::optional<std::uint32_t> cell_at(const Simulation& sim, Value point);
// Returns the y by which a position belongs to a row. In the side view a position is at the feet, which lie on the top
// edge of the cell below, so this lifts it just off the floor.
inline Fixed y_within_cell(Vec2 position, const Game& game) {
    return game.view == View::side ? position.y - Fixed::from_raw(1) : position.y;
}
// Returns the cell that a creature at this position stands in, clamped to the level.
inline Point cell_of_position(Vec2 position, Size size_in_tiles, const Game& game) {
    return {std::clamp(position.x.floor() / game.tile_size, 0, size_in_tiles.width - 1),
            std::clamp(y_within_cell(position, game).floor() / game.tile_size, 0, size_in_tiles.height - 1)};
}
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
