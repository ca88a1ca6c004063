// Beginning the game, and going from level to level. Only the game's director outlives a level.
#pragma once

#include "sim/state/simulation.h"

namespace bestiary::sim {

void begin_game(Simulation& sim, const WorldDef& def);

// These take effect in `travel`, at the tick's end. The last to be asked for wins.
void set_out(Simulation& sim, LevelChange level_change, std::int64_t level);
void go_to_next_level(Simulation& sim);
void travel(Simulation& sim);

Kept kept_values(const Simulation& sim);
void set_kept_values(Simulation& sim, const Kept& kept);

}  // namespace bestiary::sim
