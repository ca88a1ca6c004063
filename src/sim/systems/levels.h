// Starts the game, and changes levels. Of all creatures, only the game's director, the hidden creature that runs the
// game's own rules, outlives a level.
#pragma once

#include "sim/state/simulation.h"

namespace bestiary::sim {

void begin_game(Simulation& sim, const WorldDef& def);

// `request_level_change` and `go_to_next_level` only record a request, which `apply_level_change` carries out at the
// end of the tick. The last request wins. `level` counts from 0. On the last level, `go_to_next_level` instead opens
// the win screen, if the game has one.
void request_level_change(Simulation& sim, LevelChange level_change, std::int64_t level);
void go_to_next_level(Simulation& sim);
void apply_level_change(Simulation& sim);
// Begins the level that Globals names, in a world whose creatures are those of a level that no longer exists. Players
// who are in a world of rooms come along.
void replace_level(Simulation& sim);

// Returns the game's variables that are stored between runs, such as a best score.
Kept kept_values(const Simulation& sim);
void set_kept_values(Simulation& sim, const Kept& kept);

}  // namespace bestiary::sim
