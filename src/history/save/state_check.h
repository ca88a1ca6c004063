// Checks the state that a save holds. A save may come from anyone, so no number in it is used as an index unchecked.
#pragma once

#include "history/save/name_table.h"
#include "sim/state/state.h"

namespace bestiary::history {

// Returns whether every index that `carry_over` uses is in range of the name table. A save that fails is refused.
bool is_valid(const NameTable& names, const WorldState& state);

// Returns whether a valid state can be played in `game` unchanged. It checks what `carry_over` can otherwise rebuild:
// animation frames, the layout of the variables, particles and pathfinding.
bool fits_unchanged(const Game& game, const WorldState& state, Size size_in_tiles);

// Returns whether the pathfinding of a valid state is consistent, and fits a level of this size.
bool has_valid_navigation(const WorldState& state, Size size_in_tiles, int tile_size);

}  // namespace bestiary::history
