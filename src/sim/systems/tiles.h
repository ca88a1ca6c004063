// Tiles that rules read and set.
#pragma once

#include "sim/state/simulation.h"

namespace bestiary::sim {

// `point` may be none. There is no cell outside the level.
std::optional<std::uint32_t> cell_at(const Simulation& sim, Value point);
Value tile_name_at(const Simulation& sim, Value point);
Vec2 tile_place_of(const Simulation& sim, Slot slot);

void queue_tile(Simulation& sim, Value point, Value name);
void apply_tiles(Simulation& sim);
// Equal for levels whose tiles, as they were made, stop bodies alike.
std::uint64_t ground_hash(const Game& game, std::size_t level);
std::uint64_t ground_hash(const Game& game, Size size, const std::vector<std::uint16_t>& cells);

// After the state was replaced.
void rebuild_cells(Simulation& sim);

}  // namespace bestiary::sim
